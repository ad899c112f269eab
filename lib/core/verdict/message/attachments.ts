import { withoutInvisible } from "../../input/debris";
import type { Finding } from "../finding";
import type { MessageEvidence } from "./evidence";

/** What runs, or mounts and so escapes Windows' mark of the web, at a double click. */
const KINDS: [kind: string, endings: RegExp, type?: RegExp][] = [
  [
    "a program",
    /^(?:exe|scr|pif|cpl|msi|msp|msix|appx|appinstaller|application|jar|apk|lnk|chm|xll|msc|scf)$/,
    /^application\/(?:x-(?:msdownload|dosexec|msdos-program|ms-installer|msi|ms-shortcut)|vnd\.microsoft\.portable-executable)$/,
  ],
  ["a script", /^(?:bat|cmd|vb[se]|jse?|ws[fh]|hta|ps1|reg|command)$/, /^application\/hta$/],
  [
    "a disk image",
    /^(?:iso|img|vhdx?|udf|dmg)$/,
    /^application\/(?:x-(?:iso9660-image|cd-image|apple-diskimage)|vnd\.efi\.iso)$/,
  ],
];
const POSES_AS = /[._ ](pdf|docx?|xlsx?|pptx?|rtf|txt|jpe?g|png|mp[34]|wav)[\s_.]*\.(\w+)$/;
/** After a document's ending, these hide what they are too. */
const ONLY_DISGUISED = /^(?:com|[sx]?html?|svg|url)$/;
/** A project's sources hold scripts among many other files. */
const MAX_MEMBERS_OF_A_DROPPER = 3;

/** Windows drops dots and spaces at the end of a name. */
export function plainName(name: string): string {
  return withoutInvisible(name.slice(-255))
    .toLowerCase()
    .replace(/[\s.]+$/, "");
}

function findingOf(about: string, type = "", isAmongMany = false): Finding | [] {
  const name = plainName(about);
  const ending = /\.(\w+)$/.exec(name)?.[1] ?? "";
  const kind = KINDS.find(([, endings, types]) => endings.test(ending) || (!ending && types?.test(type)))?.[0];
  const posesAs = POSES_AS.exec(name)?.[1];
  if ((posesAs && (kind || ONLY_DISGUISED.test(ending))) || (kind && about.includes("\u202e"))) {
    const message = `The attachment ${about} ends in .${ending}, and is named to pass for ${posesAs ? `a .${posesAs} file` : "a document"}.`;
    return { code: "disguised-attachment", severity: kind ? "malicious" : "suspicious", about, message };
  }
  if (!kind || isAmongMany) return [];
  return {
    code: "dangerous-attachment",
    severity: "suspicious",
    about,
    message: `The attachment ${about} is ${kind}.`,
  };
}

/** By name and type alone. What a file holds is the readers' to find. */
export function attachmentFindings({ attachments, members }: MessageEvidence): Finding[] {
  return [
    ...attachments.flatMap(({ name, type }) => findingOf(name, type)),
    ...members.flatMap((name) => findingOf(name, "", members.length > MAX_MEMBERS_OF_A_DROPPER)),
  ];
}

import { unescaped } from "../../input/decode";
import { hasKnownEnding, isIpAddress } from "../../input/host";
import type { Target } from "../../input/target";
import { isCodeHost } from "../../sites/code-hosts";
import type { Reputation } from "../../sites/site";
import type { Finding, Severity } from "../finding";

// A rule has a severity only for what honest links next to never do.

const PASSIVE_DATA =
  /^data:\s*(?:image\/(?:png|jpe?g|gif|webp|avif|bmp|x-icon)|(?:audio|video|font)\/[\w.-]+|text\/plain|)[;,]/i;
/** What honest pages put on a button that leads nowhere. */
const INERT_SCRIPT = /^javascript: ?(?:void ?\(0?\))?;?\/?$/;
const DIRECTION_OVERRIDE = "\u202e";
const PROGRAM =
  /(?:\.(pdf|docx?|xlsx?|pptx?|rtf|txt|jpe?g|png|mp[34])[\s_]*)?\.(exe|scr|pif|msi|bat|cmd|vb[se]|wsf|hta|lnk|jar|apk|ps1)(?:\/file)?\/?$/i;
const NAMED_AT_MOST = 5;

export function scriptScheme({ scheme, host, url }: Target): Finding | null {
  if (host !== null || !scheme || scheme === "data") return null;
  const message = `A ${scheme}: link leads to no site. It runs code in the page where it is opened.`;
  return {
    code: "script-scheme",
    severity: INERT_SCRIPT.test(url) ? undefined : "malicious",
    about: `${scheme}:`,
    message,
  };
}

export function dataScheme({ scheme, url }: Target): Finding | null {
  if (scheme !== "data") return null;
  if (PASSIVE_DATA.test(url)) {
    const message = "This data: link holds its own content, declared as media or plain text. Scan it as a file.";
    return { code: "opaque", severity: "unknown", about: "data:", message };
  }
  const message = "A data: link holds a whole page or file, which can pose as any site and has no host to check.";
  return { code: "data-scheme", severity: "malicious", about: "data:", message };
}

export function backslashBeforeAt({ afterBackslash, host }: Target): Finding | null {
  if (afterBackslash === undefined) return null;
  const message = `A backslash stands before @. A browser goes to ${host}, but other programs take the name after @ for the site.`;
  const severity = posesAsSite(afterBackslash) ? "suspicious" : undefined;
  return { code: "backslash-before-at", severity, about: afterBackslash, message };
}

export function decoyUserinfo({ userinfo, host }: Target): Finding | null {
  if (!userinfo) return null;
  const message = `The text before @ is not the site. A browser goes to ${host}.`;
  const severity = posesAsSite(unescaped(userinfo)) ? "suspicious" : undefined;
  return { code: "decoy-userinfo", severity, about: userinfo, message };
}

/** `paypal.com@` does; `deploy:***@` and `ann@mail.example:***@` are sign-ins. */
function posesAsSite(userinfo: string): boolean {
  const [name] = /^[\p{L}\d.-]*@?/u.exec(userinfo.toLowerCase())!;
  if (name.endsWith("@")) return false;
  return /^www\.|\.(?:com|net|org|gov)[.-]/.test(name) || (name.includes(".") && hasKnownEnding(name));
}

export function disguisedIp({ host, writtenHost }: Target): Finding | null {
  if (!host || !isIpAddress(host)) return null;
  const mapped = /^\[::ffff:(\w+):(\w+)\]$/.exec(host);
  const plain = mapped ? new URL(`http://0x${mapped[1]}${mapped[2].padStart(4, "0")}`).hostname : host;
  if (plain.startsWith("[") || writtenHost.replace(/\.$/, "") === plain) return null;
  const message = `The host is the IP address ${plain}, written so that it is hard to recognise.`;
  return { code: "disguised-ip", severity: "suspicious", about: writtenHost, message };
}

/** A program that poses as a document, or one on a host where anyone can share a file. */
export function programDownload({ resource, host }: Target, { site, isEstablished }: Reputation): Finding | null {
  const [path] = /^[^?#]*/.exec(resource)!;
  const [about, posesAs, ending] = PROGRAM.exec(unescaped(path.slice(-200))) ?? [];
  if (!ending || isEstablished) return null;
  const program = (severity: Severity, how: string): Finding => ({
    code: "program-download",
    severity,
    about,
    message: `It downloads a program (.${ending.toLowerCase()}) ${how}.`,
  });
  if (posesAs) return program("malicious", `that is named to pass for a .${posesAs.toLowerCase()} file`);
  // Projects release their programs through a code host's servers.
  if (site.hides !== "file" || isCodeHost(host)) return null;
  return program("suspicious", "from a host where anyone can share a file");
}

/** Editors and chat programs add zero-width characters to honest links, so only reversed text raises the score. */
export function hiddenCharacters({ hidden }: Target): Finding | null {
  const characters = new Set(hidden);
  if (characters.size === 0) return null;
  const about = [...characters].slice(0, NAMED_AT_MOST).map(codePointName).join(", ");
  const message = `The link held invisible characters (${about}), which can slip it past filters. It was judged without them.`;
  return characters.has(DIRECTION_OVERRIDE)
    ? { code: "hidden-character", severity: "suspicious", about, message: `${message} One makes text read backwards.` }
    : { code: "hidden-character", about, message };
}

function codePointName(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

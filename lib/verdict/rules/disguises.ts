import { unescape } from "node:querystring";
import { domainToUnicode } from "node:url";
import { hasKnownEnding, isIpAddress } from "../../input/host";
import type { Target } from "../../input/target";
import type { Finding } from "./finding";

const PASSIVE_DATA =
  /^data:\s*(?:image\/(?:png|jpe?g|gif|webp|avif|bmp|x-icon)|(?:audio|video|font)\/[\w.-]+|text\/plain|)[;,]/i;
/** What honest pages put on a button that leads nowhere. */
const INERT_SCRIPT = /^javascript: ?(?:void ?\(0?\))?;?\/?$/;
const DIRECTION_OVERRIDE = "\u202e";
/** Scripts that share letter shapes. Latin beside Chinese, Japanese or Korean is ordinary spelling. */
const CONFUSABLE_SCRIPTS = ["Latin", "Cyrillic", "Greek", "Armenian", "Cherokee"].map((name) => ({
  name,
  letter: new RegExp(`\\p{Script=${name}}`, "u"),
}));
const NAMED_AT_MOST = 5;

export function scriptScheme({ scheme, host, url }: Target): Finding | null {
  if (host !== null || !scheme) return null;
  if (scheme !== "data") {
    const message = `A ${scheme}: link leads to no site. It runs code in the page where it is opened.`;
    return { code: "script-scheme", message, raisesTo: INERT_SCRIPT.test(url) ? undefined : "malicious" };
  }
  if (PASSIVE_DATA.test(url)) {
    const message = "This data: link holds its own content, declared as media or plain text. Scan it as a file.";
    return { code: "opaque", message };
  }
  const message = "A data: link holds a whole page or file, which can pose as any site and has no host to check.";
  return { code: "data-scheme", message, raisesTo: "malicious" };
}

export function decoyUserinfo({ userinfo, host }: Target): Finding | null {
  if (!userinfo) return null;
  const message = `The text before @ is not the site. A browser goes to ${host}.`;
  return { code: "decoy-userinfo", message, raisesTo: posesAsSite(unescape(userinfo)) ? "suspicious" : undefined };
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
  return { code: "disguised-ip", message, raisesTo: "suspicious" };
}

export function mixedScripts({ host }: Target): Finding | null {
  if (!host?.includes("xn--")) return null;
  for (const word of domainToUnicode(host).split(/[.-]/)) {
    const scripts = CONFUSABLE_SCRIPTS.filter(({ letter }) => letter.test(word)).map(({ name }) => name);
    if (scripts.length < 2) continue;
    const message = `One word of the host mixes ${scripts.join(" and ")} letters, which can look the same.`;
    return { code: "mixed-scripts", message, raisesTo: "suspicious" };
  }
  return null;
}

/** Editors and chat programs add zero-width characters to honest links, so only reversed text raises the score. */
export function hiddenCharacters({ hidden, wrappers }: Target): Finding | null {
  const characters = new Set([...wrappers.flatMap((wrapper) => wrapper.target.hidden), ...hidden]);
  if (characters.size === 0) return null;
  const names = [...characters].slice(0, NAMED_AT_MOST).map(codePointName).join(", ");
  const message = `The link held invisible characters (${names}), which can slip it past filters. It was judged without them.`;
  return characters.has(DIRECTION_OVERRIDE)
    ? { code: "hidden-character", message: `${message} One makes text read backwards.`, raisesTo: "suspicious" }
    : { code: "hidden-character", message };
}

function codePointName(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

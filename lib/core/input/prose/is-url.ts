import { stripDebris, withoutInvisible } from "../debris";
import { hasKnownEnding } from "../host";
import { refang } from "../refang";
import { isNameInCode } from "./word-of-code";

const WITH_SCHEME =
  /^(?:(?:https?|ftps?):[/\\]+(?:[^/\\?#\s]*@)?[^\s/\\?#,;|"<>]+(?:[/\\?#]|$)|(?:javascript|vbscript):\S|data:[a-z]+\/)/i;
const WITHOUT_SCHEME = /^([\p{L}\p{M}\p{N}_-]+(?:\.[\p{L}\p{M}\p{N}_-]+)+)\.?(:\d{1,5})?([/?#].*)?$/su;
const PATH = /^\/(?!\/?\s)/;
const IPV4 = /^\d{1,3}(?:\.\d{1,3}){3}$/;
const NETWORK_SIZE = /^\/\d{1,2}(?![\w/]|\.\w)/;
/** Top-level domains that are more often met as the end of a file's or a program's name. */
const FILE_ENDING = /\.(?:zip|mov|cab|md|mk|py|sh|rs|so|ps|tf|java|map|properties|target|data|name|save|new)$/;
/** `It broke.To be fixed`: a sentence that lacks the space after its full stop. */
const NEXT_SENTENCE = /\.(?!Com$|Net$|Org$)\p{Lu}\p{Ll}+$/u;

/** The text as the classifier will see it. */
export function cleaned(text: string): string {
  return refang(stripDebris(withoutInvisible(text)));
}

/** Whether text plainly starts with a URL or a path, and not with a date, a version or a file name. */
export function isUrl(text: string): boolean {
  const url = cleaned(text);
  if (WITH_SCHEME.test(url) || PATH.test(url)) return true;
  const [, host, port, resource] = WITHOUT_SCHEME.exec(url) ?? [];
  if (!host) return false;
  const name = host.toLowerCase();
  // Nobody defangs a file name or a version.
  const isMarked = Boolean(port) || name.startsWith("www.") || !withoutInvisible(text).includes(host);
  const hasPath = resource?.startsWith("/") && !NETWORK_SIZE.test(resource);
  if (IPV4.test(name)) return isMarked || Boolean(hasPath);
  if (!hasKnownEnding(name)) return false;
  if (FILE_ENDING.test(name) || isNameInCode(host)) return (isMarked && !port) || Boolean(hasPath);
  return isMarked || hasPath || !NEXT_SENTENCE.test(host);
}

/** `192.0.2.1:25` is one end of a connection. It is a link only where one is expected, as in a list. */
export function isAddressAndPort(text: string): boolean {
  return /^\d{1,3}(?:\.\d{1,3}){3}:\d{1,5}$/.test(text);
}

/** Whether a hyperlink's target leaves the machine, and is no mail address or telephone number. */
export function isWebLink(target: string): boolean {
  return (
    /^(?:(?!mailto:|tel:|sms:|callto:|sip:|cid:|about:|file:\/{3}[^/\\])[a-z][a-z\d+.-]+:|[/\\]{2})/i.test(target) ||
    (!PATH.test(target) && isUrl(target))
  );
}

import { unescape } from "node:querystring";
import { withoutWww } from "../../input/host";
import type { Target } from "../../input/target";
import { withoutTracking } from "./tracking";

export type Link = Pick<Target, "port" | "resource"> & { host: string };

/** The network reads far less, and this bounds the work for one URL. */
const MAX_RESOURCE = 2048;
const EMAIL_ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const LONG_TOKEN = /[a-z\d]{16,}/g;

/** Path, query and fragment, less what tells only where a link was copied from. */
function restOf(resource: string): string {
  const [, path, tail] = /^([^?#]*)(.*)$/s.exec(withoutTracking(resource.replaceAll("&amp;", "&")))!;
  const withoutFinalSlash = (text: string): string => text.replace(/(?<![/\\?#])[/\\?#]+$/, "");
  const rest = withoutFinalSlash(withoutFinalSlash(path.slice(0, MAX_RESOURCE)) + tail.slice(0, MAX_RESOURCE));
  return (
    unescape(rest)
      .toLowerCase()
      .replace(EMAIL_ADDRESS, "@")
      // Document ids and hashes mean nothing letter by letter, and would crowd out what follows them.
      .replace(LONG_TOKEN, (token) => (/\d.*[a-z].*\d|^\d+$/.test(token) ? "*" : token))
      .replace(/[^ -~]+/g, "é")
  );
}

/** The host alone and the whole address, as the link model learns them. */
export function linkTexts({ host, port, resource }: Link): string[] {
  const site = withoutWww(host) + (port && `:${port}`);
  const rest = restOf(resource);
  return rest ? [site, rest.startsWith("/") ? site + rest : `${site}/${rest}`] : [site];
}

/**
 * The texts that a link is judged by. The highest wins, so no path can talk a host's score down. Query and fragment
 * are left out: anyone can add to them, and no list knows every tracking parameter.
 */
export function judgedTexts(link: Link): string[] {
  return linkTexts({ ...link, resource: link.resource.replace(/[?#].*/s, "") });
}

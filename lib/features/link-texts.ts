import { unescape } from "node:querystring";
import { withoutWww } from "../input/domain";
import type { Target } from "../input/target";
import { withoutTracking } from "./link-tracking";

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

/** What the link network reads. The highest text wins, so nothing after the host can talk its score down. */
export function linkTexts({ host, port, resource }: Link): string[] {
  const site = withoutWww(host) + (port && `:${port}`);
  const rest = restOf(resource);
  return rest ? [site, rest.startsWith("/") ? site + rest : `${site}/${rest}`] : [site];
}

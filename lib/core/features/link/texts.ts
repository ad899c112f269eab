import { unescaped } from "../../input/decode";
import { withoutWww } from "../../input/host";
import type { Reputation } from "../../sites/site";
import type { TokenizerConfig } from "../tokenizer";

/** Stands between a tenant's name and its platform. No host can hold it. */
export const TENANT_MARK = "|";

/** The network reads far less, and this bounds the work for one URL. */
const MAX_PATH = 2048;
const EMAIL_ADDRESS = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const LONG_TOKEN = /[a-z\d]{16,}/g;

/** The path, less what tells only where a link was copied from. */
function plainPath(resource: string): string {
  const [path] = /^[^?#]*/.exec(resource)!;
  const written = path.replaceAll("&amp;", "&").slice(0, MAX_PATH);
  return (
    unescaped(written.replace(/(?<![/\\])[/\\]+$/, ""))
      .toLowerCase()
      .replace(EMAIL_ADDRESS, "@")
      // Document ids and hashes mean nothing letter by letter, and would crowd out what follows them.
      .replace(LONG_TOKEN, (token) => (/\d.*[a-z].*\d|^\d+$/.test(token) ? "*" : token))
      .replace(/[^ -~]+/g, "é")
  );
}

/**
 * The host alone, and the host with its path. The higher score counts, so no path can talk a host's down. Query and
 * fragment are left out: anyone can add to them, and no list knows every tracking parameter.
 */
export function linkTexts(
  { address: { host, port, resource }, landlord }: Pick<Reputation, "address" | "landlord">,
  { markedTenants }: Pick<TokenizerConfig, "markedTenants"> = {},
): string[] {
  const name = withoutWww(host);
  const marked = markedTenants && landlord ? name.slice(0, -landlord.length - 1) + TENANT_MARK + landlord : name;
  const site = marked + (port && `:${port}`);
  const path = plainPath(resource);
  return path ? [site, path.startsWith("/") ? site + path : `${site}/${path}`] : [site];
}

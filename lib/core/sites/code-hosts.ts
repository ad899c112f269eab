import { parse } from "tldts";

/**
 * Sites that exist to show other people's files, where a link to `.env` or `dump.sql` is browsing, not probing.
 * Written for this project, as of January 2027.
 */
const CODE_SITES = new Set([
  "bitbucket.org",
  "codeberg.org",
  "dev.azure.com",
  "gitea.com",
  "gitee.com",
  "github.com",
  "github.dev",
  "githubusercontent.com",
  "gitlab.com",
  "googlesource.com",
  "huggingface.co",
  "jsdelivr.net",
  "launchpad.net",
  "salsa.debian.org",
  "sourceforge.net",
  "sourcegraph.com",
  "sr.ht",
  "unpkg.com",
]);

/** The names that organisations give to a forge of their own, as in `gitlab.gnome.org` and `git.kernel.org`. */
const FORGE_SUBDOMAIN = /^(?:c?git|gitea|github|gitlab|bitbucket|forgejo|svn|hg)$/;

/** Whether the host serves source code, so that the name of a secret or a backup in a path means nothing. */
export function isCodeHost(host: string | null): boolean {
  if (host === null) return false;
  const { domain, subdomain } = parse(host);
  return FORGE_SUBDOMAIN.test(subdomain ?? "") || CODE_SITES.has(domain ?? "") || CODE_SITES.has(host);
}

import { decodeFully } from "../../input/decode";

const NAME = String.raw`/[\w~@+-][\w.~@+ -]*`;
const REVISION = String.raw`(?:main|master|trunk|develop|HEAD|tip|v?\d+\.[\w.-]+|[\da-f]{7,64})`;

/** A route is whole segments from the root, and the file follows it. */
const routes = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})/`, "i");

/** How code hosts address a file in a repository. Each has words that a site's own folders would not have in that order. */
const REPOSITORY = routes(
  // GitLab
  `(?:${NAME}){2,}/-/(?:blob|raw|tree|blame|edit|update|preview|commits|ide)`,
  // Gitea and Forgejo
  `(?:${NAME}){2,3}/(?:src|raw|media|blame|commits|render)/(?:branch|tag|commit)`,
  `(?:${NAME}){2,3}/_(?:edit|new|delete|preview|upload)`,
  // GitHub, Gogs and Bitbucket
  `(?:${NAME}){2}/(?:blob|blame)`,
  `(?:${NAME}){2}/(?:src|raw|tree|edit|commits)/${REVISION}`,
  `(?:${NAME}){0,3}/(?:projects|users)${NAME}/repos${NAME}/(?:browse|raw)`,
  // cgit, Gitiles and Mercurial
  String.raw`(?:${NAME})+\.git/(?:tree|plain|blame|log|diff)`,
  String.raw`(?:${NAME})+/\+/(?:refs|${REVISION})`,
  `(?:${NAME})+/(?:file|raw-file|annotate)/(?:tip|[\\da-f]{12,40})`,
  // Fossil, Redmine, Trac and Phorge
  `(?:${NAME})?/(?:doc|browser)/(?:trunk|tip)`,
  `(?:${NAME})?/projects${NAME}/repository(?:${NAME}){0,3}/(?:entry|raw|changes|annotate|diff)`,
  `/(?:source|diffusion)${NAME}/(?:browse|history)`,
  // Their APIs
  `/api/v\\d/repos(?:${NAME}){2}/(?:contents|raw)`,
  `/api/v\\d/projects(?:${NAME})+/repository/files`,
);

/** Where signed-in users keep files of their own: WebDAV, SharePoint's libraries, Microsoft Graph and Jupyter. */
const STORAGE = routes(
  String.raw`(?:${NAME})?/(?:remote|public)\.php/(?:web)?dav`,
  `(?:/dav|/webdav|/seafdav)${NAME}`,
  `/(?:sites|teams|personal)${NAME}/(?:Shared )?Documents`,
  `(?:${NAME})+/(?:root|items${NAME}):`,
  `(?:/user${NAME}|${NAME})?/(?:api/contents|(?:lab|doc)(?:/workspaces${NAME})?/tree)`,
);

/** These write, list or lock a file. None returns what it holds, which is what a probe is for. */
const FILING_METHOD = /^(?:PUT|DELETE|PROPFIND|PROPPATCH|MKCOL|LOCK|UNLOCK)$/i;
/** A copy or an archive in a folder, on any route. Writing a script or a server's settings is another matter. */
const INERT_FILE = /^(?:\/[^/.][^/]*){2,}\.(?:bak|old|orig|backup|sql|dump|db|sqlite3?|zip|tar|t?gz|bz2|xz|7z|rar)$/i;
/** With a script on the way, that script answers, and not the route. */
const LEAVES_ROUTE = /(?<!\/remote|\/public)\.(?:php\d?|phtml|aspx?|jspx?|cgi)\//i;
/** A possessive, and a note in brackets, as in `Ann's plan (2).doc`. */
const NAME_MARKS = /(?<=\p{L})['’](?=s )| \([\p{L}\p{N} -]*\)/gu;
/** A climb, the start of an absolute path, or a sign that names do without. */
const BEYOND_NAMES = /\.\.|\/\/|\/[a-zA-Z]:|[^\p{L}\p{M}\p{N} _.,:~@+/-]/u;
/** Beyond any real file's path. It bounds the patterns' work. */
const MAX_LENGTH = 2000;

function isUnder(route: RegExp, resource: string): boolean {
  const path = decodeFully(/^[^?#]*/.exec(resource)![0]);
  return path.length <= MAX_LENGTH && !LEAVES_ROUTE.test(path) && route.test(path);
}

/** Whether a decoded path is only names. One with a climb, a quote or a shell's sign may carry more than a probe. */
export function isOnlyNames(path: string): boolean {
  return !BEYOND_NAMES.test(path.replace(NAME_MARKS, ""));
}

/** Whether a resource is a file in a repository, on whatever host. */
export function isRepositoryFile(resource: string): boolean {
  return isUnder(REPOSITORY, resource);
}

/** Whether a request is about a file that a user stores or syncs, and so may bear any name. */
export function isStoredFile(resource: string, method = ""): boolean {
  return isUnder(STORAGE, resource) || (FILING_METHOD.test(method) && isUnder(INERT_FILE, resource));
}

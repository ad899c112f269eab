// One recording shows one repository, one row and one file. These tell an application's own words from the names in it.
import { routeOf } from "../names";

const wordsIn = (text: string): Set<string> => new Set(text.split(/\s+/));

/** All that follows one of these is a file's path. */
const FILE_VERBS = wordsIn(`src raw blob blame tree media commits find contents file files download downloads dav webdav
  _edit _new _delete _upload _preview _diffpatch tree-view tree-list notebooks nbconvert workspaces compare wiki`);
/** What a code host has under `/owner/repository/`. */
const FORGE_VERBS = wordsIn(`issues pulls pull releases settings commit branches tags labels milestones projects actions
  search markup comments activity`);
const ROUTE_WORDS = wordsIn(`- about account action activity add admin ajax alert annotation api app apply article asset
  attachment auth autosave batch blog board book bulk calendar callback cart category cell channel chart chat check
  checkout code collection column comment commit config console contact content copy create customer dashboard data
  database dataset datasource debug delete deploy detail diff discussion doc document draft edit editor entry eval event
  execute explore export feed field filter flow folder form graph graphql group help history hook import inbox index
  invoice issue item job json kernel lab label library list log login mail markdown markup merge message metric milestone
  monitor new node note notification oauth option order org page panel playground plugin post preview product profile
  project proxy publish pull query question range record register release render reply repo report request rest review
  revision row rpc rule run save schema script search send service session setting share shop sign site snippet sql
  static status store submit table tag task team template terminal theme thread ticket topic update upload user
  validate view webhook widget workflow`);
const SERVER_SCRIPT = /\.(?:php|aspx?|ashx|jsp|do|action|cgi|pl|cfm)$/i;
/** The next step names a part of the API, whatever its word. */
const API_PREFIX = /^(?:api|rest|v\d+|wp-json)$/;

function isRouteWord(step: string): boolean {
  if (ROUTE_WORDS.has(step) || FILE_VERBS.has(step) || FORGE_VERBS.has(step)) return true;
  if (/^(?:_|wp\b|v\d+$)/.test(step) || SERVER_SCRIPT.test(step)) return true;
  const words = step.toLowerCase().split(/[-_]/);
  return words.every((word) =>
    [word, word.replace(/s$/, ""), word.replace(/ies$/, "y")].some((each) => ROUTE_WORDS.has(each)),
  );
}

export function isFileRoute(route: string): boolean {
  return route.split("/").some((step) => FILE_VERBS.has(step));
}

/**
 * The routes that do the same work as this one, with a star for each name in it. `names` were typed in the
 * recording as a user's or a repository's.
 */
export function pathPatternOf(route: string, names: Set<string>): string {
  const steps = route.split("/").filter(Boolean);
  const isOwn = (step: string): boolean => isRouteWord(step) && !names.has(step);
  const isOnForge = steps.length > 2 && !isOwn(steps[0]) && (FORGE_VERBS.has(steps[2]) || FILE_VERBS.has(steps[2]));
  const kept = steps.map((step, at) =>
    at < 2 && isOnForge ? false : isOwn(step) || API_PREFIX.test(steps[at - 1] ?? ""),
  );
  // With no word to go by, nothing says which steps are names.
  const pattern = steps.map((step, at) =>
    step === "**" || kept[at] || (!kept.includes(true) && !names.has(step)) ? step : "*",
  );
  const verb = pattern.findIndex((step) => FILE_VERBS.has(step));
  const end = verb >= 0 ? verb + 1 : pattern.findLastIndex((step) => !step.includes("*")) + 1 || pattern.length;
  return `/${[...pattern.slice(0, end), ...(end < pattern.length ? ["**"] : [])].join("/")}`;
}

/** As a log has it, but a path that is its own attack, outside any route for files, stays whole. */
export function routeToExempt(url: string, isAttacked: boolean): string {
  const route = routeOf(url, isAttacked);
  return isAttacked && !isFileRoute(route) ? url.replace(/[?#].*/s, "").replaceAll("*", "%2A") : route;
}

/** `cells[*].source` for `cells[3].source`. Numbers and ids change from row to row. */
export function fieldPatternOf(name: string): string {
  return name
    .replace(/[a-z\d]+/gi, (run) => (/^[a-z]*\d*[a-z]*$/i.test(run) ? run.replace(/\d+/, "*") : "*"))
    .replace(/(?:[a-f]*\*[a-f]*|[a-f]{4})(?:-(?:[a-f]*\*[a-f]*|[a-f]{4})){3,}/g, "*");
}

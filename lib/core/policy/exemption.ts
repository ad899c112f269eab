import picomatch from "picomatch/posix.js";
import type { RequestPart } from "../features/request/parts";
import { decodeFully } from "../input/decode";
import { canonicalResource } from "./address-list";

export const ATTACK_KINDS = ["sqli", "xss", "traversal", "command", "other"] as const;
export type AttackKind = (typeof ATTACK_KINDS)[number];

/** Keeps part of a request from the request detector. All the keys that it has must match. */
export interface Exemption {
  host?: string;
  path?: string;
  location?: "path" | "query" | "body";
  parameter?: string;
  /** In lower case. */
  header?: string;
  cookie?: string;
  kind?: AttackKind[];
}

export type Place = Pick<RequestPart, "location" | "parameter">;

/** A pattern may take time with the square of its text. */
const MAX_PATTERNED_LENGTH = 2048;
/** Servers differ on `..%2f`, `..;/` and `a../`, so where such a path ends up is not known. `v1...v2` goes nowhere. */
const CLIMBS = /\.\.[\s+]*(?:[/\\;?#\0]|$)/;

export function climbs(path: string): boolean {
  return /[.%\P{ASCII}]/u.test(path) && CLIMBS.test(decodeFully(path).normalize("NFKC"));
}

/** `*` stands for any text between two slashes, and `**` for any number of such steps. Nothing else is special. */
function glob(pattern: string): (text: string) => boolean {
  if (!pattern.includes("*")) return (text) => text === pattern;
  const expression = picomatch.makeRe(pattern.replace(/[^\w*/]/g, "\\$&"), { dot: true });
  return (text) => text.length <= MAX_PATTERNED_LENGTH && expression.test(text);
}

/** A field's name as a path, so that `cells[3].source` and a form's `cells[3][source]` are one. */
function asSteps(name: string): string {
  return `/${name
    .replaceAll("/", "∕")
    .replace(/\[\]/g, "[∅]")
    .replace(/\[([^[\]]*)\]/g, ".$1")
    .replace(/^\./, "")
    .replaceAll(".", "/")}`;
}

function globWithAllBelow(pattern: string): (text: string) => boolean {
  const top = pattern.replace(/(?:\/\*\*)+$/, "");
  if (!top.includes("*")) return (text) => `${text}/`.startsWith(`${top}/`);
  const [isTop, isBelow] = [glob(top), glob(`${top}/**`)];
  return (text) => isTop(text) || isBelow(text);
}

/** An exemption with its patterns compiled. */
export class ExemptionMatcher {
  private readonly isPath: (path: string) => boolean;
  private readonly isName: (name: string) => boolean;
  /** Spares most fields the listing of their parents. */
  private readonly mayBeInside: (name: string) => boolean;

  constructor(readonly entry: Exemption) {
    const { path = "", parameter, header, cookie } = entry;
    const spelled = parameter ? asSteps : (name: string): string => name;
    const pattern = spelled(parameter ?? header ?? cookie ?? "");
    const [isSame, isInside] = [glob(pattern), globWithAllBelow(pattern)];
    this.isPath = globWithAllBelow(path);
    this.isName = (name) => isSame(spelled(name));
    this.mayBeInside = (name) => isInside(spelled(name));
  }

  coversRequest(host: string, resource: string): boolean {
    const { entry } = this;
    if (entry.host !== undefined && entry.host !== host) return false;
    if (entry.path === undefined) return true;
    const [written] = /^[^?#]*/.exec(resource)!;
    return /^(?:\/|$)/.test(written) && this.isPath(canonicalResource(written)) && !climbs(written);
  }

  /**
   * `namesOf` gives the names under which the application will find a part. A name exempts one kind of part: a visitor
   * could otherwise hide an attack in a cookie named as a parameter is.
   */
  coversPart(part: Place, namesOf: (part: Place) => string[]): boolean {
    const { location, parameter, header, cookie } = this.entry;
    if (location !== undefined && location !== part.location) return false;
    if ((parameter ?? header ?? cookie) === undefined) return true;
    if (part.location === "cookie" && header === "cookie") return true;
    const name = part.location === "cookie" ? cookie : part.location === "header" ? header : parameter;
    return name !== undefined && this.mayBeInside(part.parameter ?? "") && namesOf(part).some(this.isName);
  }
}

/** Why an exemption cannot match what its author meant. */
export function whyExemptsNothing({ path = "", parameter = "", header, cookie }: Exemption): string | undefined {
  if (climbs(path)) return "a path with .. is never exempt";
  if (/\/:\w|[{}]|\[.+\]|\/\.\*$|\.\+|\\/.test(path)) return "the only patterns in a path are * and **";
  if (header !== undefined && /[^\w!#$%&'*+.^`|~-]/.test(header)) return "no header has such a name";
  if (cookie !== undefined && /[\s;=]/.test(cookie)) return "no cookie has such a name";
  if (/^\$[.[]|\[\]\.|\[\d+-\d+\]|\.\.|\.$/.test(parameter)) return "a field is written as cells[*].source";
  if (/^[\s?&]|[=\s]$|\w=/.test(parameter)) return "it takes a field's name alone";
  return parameter.length > 200 ? "names are read up to 200 characters" : undefined;
}

// The detector takes a request apart by its look, since an attacker chooses the content type. An application goes by the
// type, and by its parser's own rules. Where the two may differ, a part has no name, and no exemption by name holds.
import { MULTIPART_BOUNDARY } from "../features/request/fields";
import { isJson, joinJsonLines, jsonFields } from "../features/request/json";
import type { Target } from "../input/target";
import type { Place } from "./exemption";

/** The detector keeps `&amp;` and `&&` inside a field, and drops an `&` before a name. qs ends a name at `]=`. */
const AMBIGUOUS_PAIRS = /&(?:&|#\d|#x[\da-f]|[a-z]{2,8};)|(?:^|&)(?:%26|[^&=]*=[^&]*?(?:\]|%5d)=)/i;
/** It also keeps a `;` that starts no ordinary name inside a cookie. */
const AMBIGUOUS_COOKIES = /;(?!\s*[^\s;=<>'"()]+\s*=)[^;]*=|(?:^|;)\s*&/;
const FORM_TYPE = /^\s*application\/x-www-form-urlencoded\s*(?:;[^,]*)?$/i;
const MULTIPART_TYPE =
  /^multipart\/form-data; ?(?:charset=[\w-]+; ?)?boundary=("?)([\w'()+./:=?-]{1,70})\1(?:; ?charset=[\w-]+)?$/i;
const SECTION_HEADERS =
  /^\r\ncontent-disposition: ?form-data; ?name="[^"\\\r\n]*"(?:; ?filename="[^"\\=\r\n]*")?\r\n(?:content-(?:type|length|transfer-encoding): ?[\w/+.;= -]*\r\n)*\r\n/i;
const NESTED_IN_A_FORM = /^[^[\]]+(?:\[[^[\]]*\])+$/;

type Parents = (name: string) => string[];

/** Gives the names under which the application will find a part: its own, and those of the fields that hold it. */
export function fieldNamesIn(target: Target): (part: Place) => string[] {
  const byLocation = new Map<Place["location"], Parents | undefined>();
  return ({ location, parameter }) => {
    if (parameter === null) return [];
    if (!byLocation.has(location)) byLocation.set(location, parentsAt(location, target));
    const parentsOf = byLocation.get(location);
    return parentsOf ? [parameter, ...parentsOf(parameter)] : [];
  };
}

function parentsAt(location: Place["location"], { resource, body, headers = {} }: Target): Parents | undefined {
  const header = (wanted: string): string =>
    Object.entries(headers)
      .flatMap(([name, value]) => (name.toLowerCase() === wanted ? value : []))
      .join(", ");
  if (location === "body") return parentsInBody(body, header("content-type"));
  if (location === "header") return () => [];
  if (location === "cookie") return AMBIGUOUS_COOKIES.test(header("cookie")) ? undefined : () => [];
  return AMBIGUOUS_PAIRS.test(resource.replace(/^[^?#]*./s, "")) ? undefined : parentsInForm;
}

function parentsInBody(body: string, type: string): Parents | undefined {
  const json = joinJsonLines(body);
  if (isJson(json)) return /urlencoded|multipart/i.test(type) ? undefined : parentsInJson(json);
  const boundary = MULTIPART_BOUNDARY.exec(body)?.[1].slice("--".length);
  if (boundary) {
    const isDeclared = !type || MULTIPART_TYPE.exec(type)?.[2] === boundary;
    return isDeclared && isRegularMultipart(body, boundary) ? parentsInForm : undefined;
  }
  const isForm = type ? FORM_TYPE.test(type) : !/^\s*[[{]/.test(body);
  return isForm && !AMBIGUOUS_PAIRS.test(body) ? parentsInForm : undefined;
}

function isRegularMultipart(body: string, boundary: string): boolean {
  const [preamble, ...sections] = body.split(`--${boundary}`);
  const isClosed = /^--\s*$/.test(sections.pop()!);
  return (
    !preamble &&
    isClosed &&
    sections.every((section) => section.endsWith("\r\n") && SECTION_HEADERS.test(section.slice(0, -2)))
  );
}

function before(separator: RegExp, name: string): string[] {
  return [...name.matchAll(separator)].map(({ index }) => name.slice(0, index));
}

/** A dot nests nothing in a form. */
function parentsInForm(name: string): string[] {
  return NESTED_IN_A_FORM.test(name) ? before(/\[/g, name) : [];
}

/** Nor does a dot inside a key. */
function parentsInJson(json: string): Parents {
  const insideKeys = new Set<string>();
  for (const { path, name } of jsonFields(json)) {
    if (!name || !/[.[]/.test(name) || !path.endsWith(name)) continue;
    for (const start of before(/[.[]/g, path)) if (start.length >= path.length - name.length) insideKeys.add(start);
  }
  return (name) => before(/[.[]/g, name).filter((start) => start && !insideKeys.has(start));
}

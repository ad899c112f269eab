import { decodeFully } from "../../input/decode";
import type { Target } from "../../input/target";
import { bodyFields, type Field, formFields } from "./fields";
import { isJson, jsonFields } from "./json";
import { isInert, normalize, textsOf } from "./texts";

/** A piece of a request that is scored alone. The request's score is that of its highest text. */
export interface RequestPart {
  location: "path" | "query" | "fragment" | "body";
  /** The parameter's name, or its path in a JSON body. Null where it has none. */
  parameter: string | null;
  /** The value with its escapes peeled off, or all of `name=value` where the name is no ordinary one. */
  decoded: string;
  /** The normalised windows that the network reads. None where the part is too plain to be an attack. */
  texts: string[];
  /** Where the part stands in the target's `url`, as [start, end). Null in a body. */
  span: [number, number] | null;
}

type Place = Pick<RequestPart, "location" | "span">;

/** JSON in a string of JSON is taken apart this many times. Deeper, it is still read, as plain text. */
const MAX_JSON_LAYERS = 4;
/** The `#` of `&#60;` starts no fragment, nor does a last one, which may be SQL's comment sign. */
const FRAGMENT_START = /(?<!&)#(?!$)/;
const ORDINARY_NAME = /^[\w.-]*(?:\[[\w.-]*\])*$/;

/** Takes a request apart into its path and fields. A bare host without a body has no parts. */
export function requestParts({
  url,
  host,
  resource,
  body,
}: Pick<Target, "url" | "host" | "resource" | "body">): RequestPart[] {
  const text = withoutFinalSlashes(resource);
  if (host !== null && !text && !body) return [];
  const offset = url.length - resource.length;
  const queryEnd = indexOrEnd(text, FRAGMENT_START);
  const pathEnd = indexOrEnd(text.slice(0, queryEnd), /\?/);

  const inUrl = (location: "query" | "fragment", from: number, to: number): RequestPart[] =>
    formFields(text.slice(from, to)).flatMap((field) =>
      partsOf(field, { location, span: [offset + from + field.start, offset + from + field.end] }),
    );
  return [
    pathPart(withoutFinalSlashes(text.slice(0, pathEnd)), offset),
    ...inUrl("query", pathEnd + 1, queryEnd),
    ...inUrl("fragment", queryEnd + 1, text.length),
    ...bodyFields(body).flatMap((field) => partsOf(field, { location: "body", span: null })),
  ];
}

function pathPart(path: string, offset: number): RequestPart {
  const decoded = decodeFully(path) || "/";
  const texts = textsOf(normalize(decoded) || "/");
  return { location: "path", parameter: null, decoded, texts, span: [offset, offset + path.length] };
}

function partsOf({ parameter, name, value }: Field, place: Place, layer = 0): RequestPart[] {
  if (layer < MAX_JSON_LAYERS && isJson(value)) {
    const inner = [{ name, value: "" }, ...jsonFields(value)];
    return inner.flatMap((field) => partsOf({ ...field, parameter }, place, layer + 1));
  }
  // Name and value are read together: a payload may stand in the name, or hold the `=` itself.
  const decodedValue = decodeFully(value);
  const whole = name === null ? decodedValue : `${decodeFully(name)}=${decodedValue}`;
  const text = normalize(whole);
  const decoded = name === null || ORDINARY_NAME.test(name) ? decodedValue : whole;
  return [{ ...place, parameter, decoded, texts: isInert(text) ? [] : textsOf(text) }];
}

function indexOrEnd(text: string, pattern: RegExp): number {
  const index = text.search(pattern);
  return index < 0 ? text.length : index;
}

function withoutFinalSlashes(text: string): string {
  let end = text.length;
  while (text[end - 1] === "/") end--;
  return text.slice(0, end);
}

import { decodeFully, decodePercent } from "../../input/decode";
import type { RequestHeaders, Target } from "../../input/target";
import type { TokenizerConfig } from "../tokenizer";
import { bodyFields, bodyFieldsApart, cookieFields, type Field, formFields, parameterOf } from "./fields";
import { isJson, jsonFields } from "./json";
import { packedTexts } from "./packed";
import {
  climbIn,
  commandsOnSecretsIn,
  disguisedClimbIn,
  isBareCommand,
  isInert,
  normalize,
  textsOf,
  withoutLongLigatures,
} from "./texts";

/** A piece of a request that is scored alone. The request's score is that of its highest text. */
export interface RequestPart {
  location: "path" | "query" | "fragment" | "body" | "header" | "cookie";
  /** The name of the parameter, cookie or (in lower case) header, or a path in a JSON body. Null where it has none. */
  parameter: string | null;
  /** The value with its escapes peeled off, or all of `name=value` where the name is no ordinary one. */
  decoded: string;
  /** The normalised windows that the network reads. None where the part is too plain to be an attack. */
  texts: string[];
  /** Where the part stands in the target's `url`, as [start, end). Null in a body, a header or a cookie. */
  span: [number, number] | null;
}

/**
 * A bundle is given only what it was trained on. Revision 2 adds what base64, hex, escaped JSON and lines of JSON
 * hold, a bare command as a value, and a deep `../` alone. It reads an upload apart from its headers, and spells out no long ligature.
 * Revision 3 adds a short `../` in overlong UTF-8, and a command on a secret file alone.
 */
export type Revision = Pick<TokenizerConfig, "partsRevision">;
export const LATEST_REVISION: Revision = { partsRevision: 3 };

type Place = Pick<RequestPart, "location" | "span">;

/** JSON or base64 inside a value is opened this many times. Deeper, it is still read, as plain text. */
const MAX_LAYERS = 4;
/** The `#` of `&#60;` starts no fragment, nor does a last one, which may be SQL's comment sign. */
const FRAGMENT_START = /(?<!&)#(?!$)/;
const ORDINARY_NAME = /^[\w.-]*(?:\[[\w.-]*\])*$/;

/** Takes a request apart into its path, fields, headers and cookies. A bare host with nothing else has no parts. */
export function requestParts(
  { url, host, resource, body, headers = {} }: Pick<Target, "url" | "host" | "resource" | "body" | "headers">,
  revision: Revision = LATEST_REVISION,
): RequestPart[] {
  const text = withoutFinalSlashes(resource);
  if (host !== null && !text && !body) return headerParts(headers, revision);
  const offset = url.length - resource.length;
  const queryEnd = indexOrEnd(text, FRAGMENT_START);
  const pathEnd = indexOrEnd(text.slice(0, queryEnd), /\?/);

  const inUrl = (location: "query" | "fragment", from: number, to: number): RequestPart[] =>
    formFields(text.slice(from, to)).flatMap((field) =>
      partsOf(field, { location, span: [offset + from + field.start, offset + from + field.end] }, revision),
    );
  const inBody = revision.partsRevision ? bodyFieldsApart(body) : bodyFields(body);
  return [
    ...pathParts(withoutFinalSlashes(text.slice(0, pathEnd)), offset, revision),
    ...inUrl("query", pathEnd + 1, queryEnd),
    ...inUrl("fragment", queryEnd + 1, text.length),
    ...inBody.flatMap((field) => partsOf(field, { location: "body", span: null }, revision)),
    ...headerParts(headers, revision),
  ];
}

export function isInHeaders({ location }: Pick<RequestPart, "location">): boolean {
  return location === "header" || location === "cookie";
}

/** A header or a cookie reads as a parameter of that name would, so that a payload scores alike wherever it stands. */
function headerParts(headers: RequestHeaders, revision: Revision): RequestPart[] {
  return Object.entries(headers).flatMap(([name, value]) => {
    const parameter = parameterOf(name.toLowerCase());
    if (parameter !== "cookie") {
      const field = { parameter, name, value: decodePercent(value), written: value };
      return partsOf(field, { location: "header", span: null }, revision);
    }
    return cookieFields(value).flatMap((field) => partsOf(field, { location: "cookie", span: null }, revision));
  });
}

function pathParts(path: string, offset: number, revision: Revision): RequestPart[] {
  const place: Place = { location: "path", span: [offset, offset + path.length] };
  const decoded = decodeFully(path) || "/";
  const text = normalized(decoded, revision) || "/";
  const texts = [...textsOf(text), ...hiddenIn(text, path, revision)];
  const packed = packedParts({ parameter: null, name: null, value: decoded }, place, revision, 0);
  return [{ parameter: null, decoded, texts, ...place }, ...packed];
}

function partsOf(
  { parameter, name, value, written = value }: Field,
  place: Place,
  revision: Revision,
  layer = 0,
): RequestPart[] {
  const opened = (json: string): RequestPart[] => {
    const inner = [{ name, value: "" }, ...jsonFields(json)].flatMap((field) =>
      partsOf({ parameter, name: field.name, value: field.value }, place, revision, layer + 1),
    );
    // What stands inside has been decoded, and no longer shows how it was written.
    const texts = readsHidden(revision) ? disguisedClimbIn(json, written) : [];
    return texts.length ? [...inner, { parameter, decoded: json, texts, ...place }] : inner;
  };
  if (layer < MAX_LAYERS && isJson(value)) return opened(value);
  const decodedValue = decodeFully(value);
  if (layer < MAX_LAYERS && revision.partsRevision && decodedValue !== value && isJson(decodedValue)) {
    return opened(decodedValue);
  }
  // Name and value are read together: a payload may stand in the name, or hold the `=` itself.
  const whole = name === null ? decodedValue : `${decodeFully(name)}=${decodedValue}`;
  const text = normalized(whole, revision);
  const isRead = !isInert(text) || (revision.partsRevision && isBareCommand(text));
  const decoded = name === null || ORDINARY_NAME.test(name) ? decodedValue : whole;
  // Base64 that is sent alone has its padding taken for the `=` of a field.
  const carrier = name !== null && /^=?$/.test(value) ? { name: null, value: name } : { name, value: decodedValue };
  return [
    {
      parameter,
      decoded,
      texts: isRead
        ? [...textsOf(text), ...(revision.partsRevision ? climbIn(text) : []), ...hiddenIn(text, written, revision)]
        : [],
      ...place,
    },
    ...packedParts({ parameter, ...carrier }, place, revision, layer),
  ];
}

/** A part for each text that a field holds in base64 or hex. */
function packedParts(
  { parameter, name, value }: Field,
  place: Place,
  revision: Revision,
  layer: number,
): RequestPart[] {
  if (!revision.partsRevision || layer >= MAX_LAYERS) return [];
  // The name was read with its field. Repeated in full for each text, it would make the work grow with the square.
  const shortName = name !== null && name.length <= 24 ? name : null;
  return packedTexts(value).flatMap((text) =>
    partsOf({ parameter, name: shortName, value: text }, place, revision, layer + 1),
  );
}

/** What is read beside a text's windows, because they would hide it. */
function hiddenIn(text: string, written: string, revision: Revision): string[] {
  return readsHidden(revision) ? [...disguisedClimbIn(text, written), ...commandsOnSecretsIn(text)] : [];
}

function readsHidden({ partsRevision }: Revision): boolean {
  return (partsRevision ?? 1) >= 3;
}

function normalized(decoded: string, revision: Revision): string {
  return normalize(revision.partsRevision ? withoutLongLigatures(decoded) : decoded);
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

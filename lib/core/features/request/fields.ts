import { decodeFormText, decodePercent } from "../../input/decode";
import { isJson, joinJsonLines, jsonFields } from "./json";

/** A name and its value, as the application behind the server would receive them. */
export interface Field {
  /** What the field is called in a result. */
  parameter: string | null;
  name: string | null;
  value: string;
  /** The field as it was sent, where a round of escapes has been read since. */
  written?: string;
}

/** A field of a query or a form, with where it stands there. */
export interface FormField extends Field {
  start: number;
  end: number;
}

/** An `&` that starts an HTML entity separates nothing. Of `&&`, the second stays with its field: it may be a shell's. */
const SEPARATOR = /(?<!&)&(?!#\d|#x[\da-f]|[a-z]{2,8};)/i;
const PLAUSIBLE_NAME = /^[^\s<>'"(){};|]{1,200}$/;
/** A `;` that starts no `name=` separates nothing: it may be a shell's, or SQL's. */
const COOKIE_SEPARATOR = /;\s*(?=[^\s;=<>'"()]+\s*=)/;
export const MULTIPART_BOUNDARY = /^\s*(--\S{1,100})\s+content-/i;
const MULTIPART_FIELD = /^\s*content-disposition: ?form-data; ?name="([^"]*)"\r?\n\r?\n/i;

/** The `name=value` pairs of a query, a fragment or a form. */
export function formFields(text: string): FormField[] {
  const fields: FormField[] = [];
  let start = 0;
  for (const pair of text.split(SEPARATOR)) {
    const equals = pair.indexOf("=");
    const name = equals < 0 ? null : decodeFormText(pair.slice(0, equals));
    const value = decodeFormText(pair.slice(equals + 1));
    if (pair)
      fields.push({ parameter: parameterOf(name), name, value, written: pair, start, end: start + pair.length });
    start += pair.length + 1;
  }
  return fields;
}

/** The cookies of a `Cookie` header. */
export function cookieFields(header: string): Field[] {
  return header.split(COOKIE_SEPARATOR).flatMap((pair) => {
    const equals = pair.indexOf("=");
    const name = equals < 0 ? null : pair.slice(0, equals).trim();
    const value = decodePercent(pair.slice(equals + 1));
    return pair ? { parameter: parameterOf(name), name, value, written: pair } : [];
  });
}

/** What a result calls a field. Null where the name is none that an application would use. */
export function parameterOf(name: string | null): string | null {
  return name !== null && PLAUSIBLE_NAME.test(name) ? name.replace(/^&+/, "") : null;
}

/** The fields of a body, told by its look, since an attacker chooses the content type. XML is one nameless field. */
export function bodyFields(body: string): Field[] {
  if (isJson(body)) return jsonFields(body).map(({ path, name, value }) => ({ parameter: path, name, value }));
  const boundary = MULTIPART_BOUNDARY.exec(body)?.[1];
  if (boundary) return body.split(boundary).map(multipartField);
  return /^\s*</.test(body) ? [{ parameter: null, name: null, value: body }] : formFields(body);
}

/** The same, with lines of JSON split, and with a section's headers apart, where they cannot water down its content. */
export function bodyFieldsApart(body: string): Field[] {
  const boundary = MULTIPART_BOUNDARY.exec(body)?.[1];
  if (!boundary) return bodyFields(joinJsonLines(body));
  return body.split(boundary).flatMap((section) => {
    const end = /\r?\n\r?\n/.exec(section);
    if (!end || MULTIPART_FIELD.test(section)) return multipartField(section);
    const headers = section.slice(0, end.index).trim();
    const parameter = parameterOf(/; ?name="([^"]*)"/i.exec(headers)?.[1] ?? null);
    const fileName = /; ?filename="([^"]*)"/i.exec(headers)?.[1];
    // No parameter, so that an exemption of the field does not cover its file's name.
    return [
      { parameter: null, name: null, value: headers },
      ...(fileName ? [{ parameter: null, name: "filename", value: fileName }] : []),
      { parameter, name: parameter, value: section.slice(end.index).trim() },
    ];
  });
}

/** An upload is read with its headers, where a file name can carry an attack. */
function multipartField(section: string): Field {
  const [headers = "", name = null] = MULTIPART_FIELD.exec(section) ?? [];
  return { parameter: name, name, value: section.slice(headers.length).trim() };
}

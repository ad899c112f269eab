import { splitPrefix } from "./prefix";
import { parseRecord } from "./records";

/** A line that is JSON, or that ends in an object of it. */
export interface JsonLine {
  value: object;
  /** A collector's, which names its machine and holds no link. */
  prefix: string;
  /** Whatever else stands before it, such as a logger's time, level and message. */
  words: string;
}

const OBJECT_START = /\{\s*"/;
/** Then the object is only a field of the line, such as a request's body. */
const PATH_WITH_QUERY = /(?:^|[\s"=])\/\S{0,2048}\?|\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) +\//;

export function parseJson(text: string): object | undefined {
  if (!/^(?:\{.*\}|\[.*\]),?$/s.test(text)) return undefined;
  try {
    return JSON.parse(text.replace(/,$/, ""));
  } catch {
    return undefined;
  }
}

/** The prefix need not be of a known kind, since the object shows where it starts. */
export function parseJsonLine(text: string): JsonLine | undefined {
  const whole = parseJson(text);
  if (whole) return { value: whole, prefix: "", words: "" };
  if (!text.includes("}")) return undefined;
  const { prefix, message } = splitPrefix(text);
  const start = message.search(OBJECT_START);
  const value = start < 0 ? undefined : parseJson(message.slice(start).trimEnd());
  if (!value) return undefined;
  const words = message.slice(0, start);
  return PATH_WITH_QUERY.test(words) || parseRecord(words.trim()) ? undefined : { value, prefix, words };
}

import { ApiError } from "./errors";
import { MAX_JSON_DEPTH, MAX_JSON_VALUES } from "./limits";

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Refuses JSON of absurd depth or breadth before it is parsed, which would hold up every other caller for a second. */
export function checkJsonShape(json: Uint8Array): void {
  let [depth, values, inString] = [0, 0, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += Number(byte === BACKSLASH);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === COMMA && ++values > MAX_JSON_VALUES) {
      throw new ApiError(413, "too-many-items", `The request holds over ${MAX_JSON_VALUES} JSON values.`);
    } else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > MAX_JSON_DEPTH) {
      throw new ApiError(413, "nested-too-deep", `The request's JSON is nested over ${MAX_JSON_DEPTH} deep.`);
    }
  }
}

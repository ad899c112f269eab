/** A key with its value, or an item of an array. A key that holds an object or an array has an empty value. */
export interface JsonField {
  /** Such as `user.roles[0]`. */
  path: string;
  /** Null for an item of an array. */
  name: string | null;
  value: string;
}

interface Container {
  path: string;
  /** The key that holds this container. */
  owner: string;
  /** The index of an array's current item. Null in an object. */
  index: number | null;
}

/** Longer paths are cut: in full, they would take memory with the square of the depth. */
const MAX_PATH = 200;
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],]|[\w.+-]+/g;

/** Whether the text is a JSON object or array. */
export function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Lines of JSON, as error and telemetry clients send them, become one array. Other text stays as it is. */
export function joinJsonLines(text: string): string {
  if (!/^\s*\{.*\r?\n/.test(text)) return text;
  const lines = text.split("\n").filter((line) => line.trim());
  return lines.length > 1 && lines.every(isJson) ? `[${lines.join(",")}]` : text;
}

/**
 * Every field of valid JSON. It walks the text, not the parsed value, which would keep only the last of two equal
 * keys, and it keeps its own stack, so that depth cannot overflow the call stack.
 */
export function jsonFields(json: string): JsonField[] {
  const fields: JsonField[] = [];
  const open: Container[] = [];
  let key: string | null = null;
  for (const [token] of json.matchAll(JSON_TOKEN)) {
    const container = open.at(-1);
    if (token === "}" || token === "]") open.pop();
    else if (token === ",") {
      if (container?.index != null) container.index++;
    } else if (container?.index === null && key === null) key = JSON.parse(token) as string;
    else {
      const path = container ? pathOf(container, key) : "";
      const opens = token === "{" || token === "[";
      const value = token.startsWith('"') ? (JSON.parse(token) as string) : opens ? "" : token;
      if (key !== null || value) fields.push({ path, name: nameOf(container, key), value });
      if (opens) open.push({ path, owner: key ?? "", index: token === "[" ? 0 : null });
      key = null;
    }
  }
  return fields;
}

function pathOf({ path, index }: Container, key: string | null): string {
  const full = key === null ? `${path}[${index}]` : path ? `${path}.${key}` : key;
  return full.length > MAX_PATH ? `${full.slice(0, MAX_PATH)}…` : full;
}

/** An operator means something only with its field, so it is named as a form would name it: `password[$ne]`. */
function nameOf(container: Container | undefined, key: string | null): string | null {
  return key?.startsWith("$") && container?.owner ? `${container.owner.slice(-32)}[${key}]` : key;
}

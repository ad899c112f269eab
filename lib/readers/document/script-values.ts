import { unescape as decodePercents } from "node:querystring";
import type { AnyNode, CallExpression, NewExpression } from "acorn";

/** Stands for the part of a string that only running the script would give. */
export const UNKNOWN = "\ufffc";

export type Value = string | number | Value[] | undefined;

/** What is left of `escape`'s own format once percents are read. */
const decodeEscapes = (text: string): string =>
  decodePercents(text.replace(/%u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16))));

const DECODERS: Record<string, (text: string) => string> = {
  atob: (text) => Buffer.from(text, "base64").toString("latin1"),
  unescape: decodeEscapes,
  decodeURI: decodeEscapes,
  decodeURIComponent: decodeEscapes,
  escape: (text) => text.replace(/[%\x80-\xff]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`),
  String: (text) => text,
};

/** Only what costs time in proportion to its result. A script's own patterns are never run. */
const METHODS: Record<string, (self: Value, first: Value, second: Value) => Value> = {
  split: (self, by) => (typeof self === "string" && typeof by === "string" ? self.split(by) : undefined),
  reverse: (self) => (Array.isArray(self) ? self.toReversed() : undefined),
  join: (self, by = ",") =>
    Array.isArray(self) && String(by).length < 16 ? self.map(asText).join(asText(by)) : undefined,
  replace: (self, old, text) => replaced(self, old, text, false),
  replaceAll: (self, old, text) => replaced(self, old, text, true),
  trim: (self) => (typeof self === "string" ? self.trim() : undefined),
  toString: (self: Value) => self,
  toLowerCase: (self) => (typeof self === "string" ? self.toLowerCase() : undefined),
};

export function asText(value: Value): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : UNKNOWN;
}

/** `location.href`, whether it is written so or as `location["hr" + "ef"]`. */
export function nameOf(node: AnyNode, valueOf: (node: AnyNode) => Value, depth = 0): string {
  if (node.type === "Identifier") return node.name;
  if (node.type === "ThisExpression") return "this";
  if (node.type !== "MemberExpression" || depth > 8) return "";
  const key = node.computed ? asText(valueOf(node.property)) : nameOf(node.property, valueOf);
  return `${nameOf(node.object, valueOf, depth + 1)}.${key}`;
}

/** Works out a node's value from those of its children, as far as it is plain from the text. */
export function fold(node: AnyNode, valueOf: (node: AnyNode) => Value, variables: Map<string, Value>): Value {
  switch (node.type) {
    case "Literal":
      // `/_/g` is as good as a string, and it is how junk is mostly taken out.
      if (node.regex)
        return /^(?:[\w @#~!%&,;:<>=-]|\\\W)+$/.test(node.regex.pattern)
          ? [node.regex.pattern.replace(/\\(.)/g, "$1")]
          : undefined;
      return typeof node.value === "string" || typeof node.value === "number" ? node.value : undefined;
    case "TemplateLiteral":
      return node.quasis
        .map(({ value, tail }, at) => (value.cooked ?? "") + (tail ? "" : asText(valueOf(node.expressions[at]))))
        .join("");
    case "ArrayExpression":
      return node.elements.map((element) => (element ? valueOf(element) : undefined));
    case "Identifier":
      return variables.get(node.name);
    case "MemberExpression": {
      const [list, index] = [valueOf(node.object), valueOf(node.property)];
      return Array.isArray(list) && typeof index === "number" ? list[index] : variables.get(nameOf(node, valueOf));
    }
    case "BinaryExpression":
      return node.operator === "+" ? added(valueOf(node.left), valueOf(node.right)) : undefined;
    case "AssignmentExpression":
      if (node.operator === "+=") return added(valueOf(node.left), valueOf(node.right));
      return node.operator === "=" ? valueOf(node.right) : undefined;
    case "SpreadElement":
      return valueOf(node.argument);
    case "CallExpression":
    case "NewExpression":
      return called(node, valueOf);
    default:
      return undefined;
  }
}

/** Whether a call turns a hidden text into a plain one. */
export function isDecoder(name: string): boolean {
  return /(?:^|\.)(?:atob|unescape|fromCharCode|fromCodePoint|decrypt)$/.test(name);
}

function called(
  { callee, arguments: given }: CallExpression | NewExpression,
  valueOf: (node: AnyNode) => Value,
): Value {
  const name = nameOf(callee, valueOf).split(".").at(-1)!;
  const values = given.map(valueOf);
  const [first, second] = values;
  if (Object.hasOwn(DECODERS, name)) {
    return typeof first === "string" && !first.includes(UNKNOWN) ? DECODERS[name](first) : undefined;
  }
  if (name === "fromCharCode" || name === "fromCodePoint") {
    const codes = values.flat();
    return codes.every((code) => typeof code === "number")
      ? codes.map((code) => String.fromCharCode(code)).join("")
      : undefined;
  }
  if (callee.type !== "MemberExpression") return undefined;
  const self = valueOf(callee.object);
  if (name === "concat" && typeof self === "string") return self + values.map(asText).join("");
  return Object.hasOwn(METHODS, name) ? METHODS[name](self, first, second) : undefined;
}

function added(left: Value, right: Value): Value {
  if (typeof left === "string" || typeof right === "string") return asText(left) + asText(right);
  return typeof left === "number" && typeof right === "number" ? left + right : undefined;
}

function replaced(self: Value, old: Value, text: Value, isEverywhere: boolean): Value {
  const sought = Array.isArray(old) ? old[0] : old;
  if (typeof self !== "string" || typeof sought !== "string" || typeof text !== "string" || text.length > 64)
    return undefined;
  return isEverywhere || Array.isArray(old) ? self.replaceAll(sought, () => text) : self.replace(sought, () => text);
}

import { split } from "shlex";
import { InputError, type Submission } from "../../input/target";
import { readHeaderLines } from "./raw-http";

const CURL = String.raw`[ \t]*(?:[$>] )?curl(?:\.exe)?\s`;
const FIRST_COMMAND = new RegExp(`^${CURL}`, "m");
/** Quoted text and escapes come first, so that only a separator outside them starts the next command. */
const NEXT_COMMAND = new RegExp(
  String.raw`\$'(?:\\[^]|[^'\\])*'|'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|((?:[;&|]{1,2}[ \t]{0,9}\n{0,9}|\n)${CURL}|\s--next\s)`,
  "g",
);
const SHORT_NAMES: Record<string, string> = {
  A: "user-agent",
  b: "cookie",
  d: "data",
  e: "referer",
  F: "form",
  H: "header",
  T: "upload-file",
  u: "user",
  X: "request",
};
const SHORT_WITH_VALUE = /^-([^-]*?)([AbcCdDeEFHKmoPQrtTuUwxXyYz])(.*)$/s;
const HEADER_OPTIONS = new Set(["user-agent", "cookie", "referer"]);
const BODY_OPTION = /^(?:data(?:-\w+)?|json|form(?:-string)?)$/;
const OTHER_WITH_VALUE =
  /^(?:url|url-query|request|header|user|upload-file|output|proxy|resolve|cert|cacert|key|cookie-jar|dump-header|write-out|config)$/;
/** `-d @order.json` and `-F photo=@me.png`. */
const FROM_FILE = /^(?:data(?:-binary|-ascii|-urlencode)?|json|header) @|^form [^=]*=[@<]|^upload-file /;

export interface CurlCommands {
  /** One for each word that may be an address. */
  requests: Submission[];
  /** The arguments that name a file to send, which is not at hand. */
  files: string[];
}

/** What the curl commands in a text would send, with the text above them. Null where no line starts with one. */
export function readCurl(text: string): (CurlCommands & { above: string }) | null {
  const first = FIRST_COMMAND.exec(text);
  if (!first) return null;
  const commands = commandsIn(` ${text.slice(first.index + first[0].length)}`).map(readCommand);
  return {
    requests: commands.flatMap(({ requests }) => requests),
    files: commands.flatMap(({ files }) => files),
    above: text.slice(0, first.index),
  };
}

function commandsIn(written: string): string[] {
  // Browsers on Windows copy a command for cmd.exe, whose escape sign is the caret.
  const forShell = /^[^']*?\s\^["\r\n]/.test(written) ? written.replace(/\^(?:\r?\n|(.))/g, "$1") : written;
  const script = forShell.replaceAll("\r\n", "\n");
  const separators = [...script.matchAll(NEXT_COMMAND)].filter((match) => match[1]);
  const starts = [0, ...separators.map(({ 0: separator, index }) => index + separator.length)];
  return starts.map((start, at) => script.slice(start, separators[at]?.index));
}

function readCommand(command: string): CurlCommands {
  const options = optionsIn(wordsOf(command));
  const valuesOf = (isWanted: (name: string) => boolean): string[] =>
    options.filter(([name]) => isWanted(name)).map(([, value]) => value);

  const headerLines = options.flatMap(([name, value]) => {
    if (HEADER_OPTIONS.has(name)) return `${name}: ${value}`;
    if (name === "user") return `authorization: Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(value)))}`;
    return name === "header" && !value.startsWith("@") ? value.replace(/^([\w-]+);$/, "$1:") : [];
  });
  const { headers, rest } = readHeaderLines(headerLines);
  if (rest.length > 0) throw new InputError("bad-curl", `The curl command has a header without a name: ${rest[0]}`);

  const data = valuesOf((name) => BODY_OPTION.test(name)).join("&");
  const body = valuesOf((name) => name === "get").length > 0 ? "" : data;
  const query = [!body && data, ...valuesOf((name) => name === "url-query")].filter(Boolean).join("&");
  const method = valuesOf((name) => name === "request").at(-1) ?? (body ? "POST" : "GET");
  return {
    requests: valuesOf((name) => name === "url").map((url) => ({
      url: query ? `${url}${url.includes("?") ? "&" : "?"}${query}` : url,
      method,
      headers,
      body,
    })),
    files: options.filter((option) => FROM_FILE.test(option.join(" "))).map(([, value]) => value),
  };
}

function wordsOf(command: string): string[] {
  try {
    return split(command.trimEnd().replace(/ \\$|;$/, ""));
  } catch {
    throw new InputError("bad-curl", "The curl command has a quote that is never closed. Copy all of it.");
  }
}

/** Each option by its long name, with its value. An address that stands alone is a `url`, after a pipe too. */
function optionsIn(words: string[]): [name: string, value: string][] {
  const options: [string, string][] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word.startsWith("--")) {
      const [, name, joined] = /^--([^=]*)(?:=(.*))?$/s.exec(word)!;
      const hasValue = HEADER_OPTIONS.has(name) || BODY_OPTION.test(name) || OTHER_WITH_VALUE.test(name);
      options.push([name, joined ?? ((hasValue && words.shift()) || "")]);
    } else if (word.startsWith("-")) {
      const [, flags = word, letter, joined] = SHORT_WITH_VALUE.exec(word) ?? [];
      if (flags.includes("G")) options.push(["get", ""]);
      const value = letter ? joined || (words.shift() ?? "") : "";
      // After a pipe the option is another program's, and may take no value.
      if (letter) options.push([SHORT_NAMES[letter] ?? (value.includes("://") ? "url" : letter), value]);
    } else if (/^[^/.~].*(?:\.[a-z]|\.\d+\.|:[/\d])|^localhost/i.test(word)) options.push(["url", word]);
  }
  return options;
}

import { hasOverlongPathSign } from "../../input/decode";

/** Windows overlap by half, so any run of up to 48 characters stands whole in one of them. */
export const WINDOW = 96;
const STRIDE = WINDOW / 2;

/** Stands for an id, a hash or a run of base64. */
const TOKEN = "§";
/** Words, numbers and tokens alone, with a `name=` or without, can spell no attack. */
const INERT = /^(?:[\w§éж-]|\.0)*(?:=(?:[\w§éж-]|\.0)*)?$/;
/** But for a program's or a function's bare name, as a web shell takes it: `cmd=whoami`. */
const BARE_COMMAND =
  /=(?:id|ls|dir|pwd|ps|env|whoami|uname|hostname|i[fp]config|netstat|systeminfo|phpinfo|system|(?:shell_)?exec|passthru|assert|eval|call_user_func\w*|__construct)$/;
/** The blocks with characters that NFKC spells out at length: U+FDFA becomes 18. */
const LIGATURES = /[\u2057-\u2a0c\u3200-\u33ff\ufdf0-\ufdfc]/g;
/** Three folders up or more. Stack traces climb as far, but only to `node_modules`. */
const DEEP_CLIMB = /(?:\.\.[/\\]){3}(?!\.\.[/\\]|node_modules\/)/;
const ANY_CLIMB = /\.\.[/\\]|[/\\]\.\.$/;
const SECRET_FILE = /\/etc\/(?:passwd|shadow|sudoers)|\/proc\/self\/environ|\.ssh\/id_\w{1,8}/;
/** A shell's separator, a program with a few arguments, and a file of accounts or keys. */
const COMMAND_ON_SECRET = new RegExp(
  String.raw`(?:;|\|\|?|&&) ?[^\s;|&]{2,20}(?: [^\s;|&]{1,20}){0,3} [^\s;|&]{0,20}(?:${SECRET_FILE.source})`,
  "g",
);
/** A fifth `../` or `null,` says no more than the fourth. */
const REPEATED = /([^]{1,6}?)\1{4,}/g;
/** An unclosed comment matches to the end, so that the search does not start again at each opener. */
const SQL_COMMENT = /\/\*(!0?)?([^]*?)(\*\/|$)|(?:--|#)[^\n]*(\n|$)/g;

/** Reduces decoded text to the small alphabet that the network reads, without what tells one site from another. */
export function normalize(decoded: string): string {
  const text = (/^[ -~]*$/.test(decoded) ? decoded : foldCharacters(decoded))
    .toLowerCase()
    .replace(/[ +\n]{2,}|\+/g, (run) => (run.includes("\n") ? "\n" : " "))
    .replace(/[a-z\d]{8,}|\b0x[a-f\d]{2,}/g, foldToken)
    .replace(/\d+/g, "0")
    .replace(/(?:\/\.(?=\/)){2,}/g, "/.");
  return mayRepeat(text) ? text.replace(REPEATED, "$1$1$1$1") : text;
}

/** Tells most texts from REPEATED at a tenth of its cost: among five copies, one of these places starts three. */
function mayRepeat(text: string): boolean {
  for (let length = 1; length <= 6; length++) {
    for (let at = 0; at + 3 * length <= text.length; at += 2 * length) {
      let same = 0;
      while (same < 2 * length && text.charCodeAt(at + same) === text.charCodeAt(at + same + length)) same++;
      if (same === 2 * length) return true;
    }
  }
  return false;
}

/** Whether normalised text is too plain to be worth the network's time. */
export function isInert(text: string): boolean {
  return INERT.test(text);
}

export function isBareCommand(text: string): boolean {
  return BARE_COMMAND.test(text);
}

/** A deep climb is also read alone, so that no harmless name after it can excuse it. */
export function climbIn(text: string): string[] {
  return DEEP_CLIMB.exec(text)?.slice(0, 1) ?? [];
}

/** One `../` may be an honest link, but not in disguise. Decoding loses that, so it is read as a deep climb. */
export function disguisedClimbIn(text: string, written: string): string[] {
  return ANY_CLIMB.test(text) && hasOverlongPathSign(written) ? ["../../../"] : [];
}

/** A sentence may name such a file, so a command on one is also read alone, where no words around it can excuse it. */
export function commandsOnSecretsIn(text: string): string[] {
  // Headers are full of separators, and the search for the file alone is far quicker.
  if (!SECRET_FILE.test(text)) return [];
  return (text.match(COMMAND_ON_SECRET) ?? []).map((command) => command.slice(-WINDOW));
}

/** Keeps `normalize` from making a text much longer than its bytes, by which a request's cost is counted. */
export function withoutLongLigatures(text: string): string {
  return text.replace(LIGATURES, (character) => (character.normalize("NFKC").length > 3 ? "¤" : character));
}

/** What the network reads of normalised text: its windows, and those of the text without its SQL comments. */
export function textsOf(text: string): string[] {
  const bare = withoutSqlComments(text);
  if (bare === text && text.length <= WINDOW) return [text];
  return [...new Set([...windowsOf(text), ...windowsOf(bare)])];
}

/** One stand-in for each class of character that is not printable ASCII. NFKC turns a full-width `＜` into `<`. */
function foldCharacters(text: string): string {
  return (
    text
      // Normalising a long run of combining marks takes quadratic time.
      .replace(/[\p{M}\p{Cf}\uff9e\uff9f]+/gu, "")
      .normalize("NFKC")
      .replace(/\r/g, "\n")
      .replace(/[^\S\n]/g, " ")
      .replace(/[‘’ʼ“”]/g, "’")
      .replace(/[^ -~\n\0\p{L}’§␀\p{Cc}\ufffd]+/gu, "¤")
      .replace(/[^\P{L}\p{Script=Latin}]+/gu, "ж")
      .replace(/[^\P{Script=Latin}A-Za-z]+/gu, "é")
      .replace(/(?:[^\P{Cc}\n\0]|\ufffd)+/gu, "\ufffd")
      .replace(/\0+/g, "␀")
  );
}

/** No keyword has two numbers in it, or is as long as 28 characters. */
function foldToken(word: string): string {
  // Not "0x0", which is what a size such as 300x250 becomes.
  if (/^0x[a-f\d]+$/.test(word)) return "0xff";
  const shape = word.replace(/\d+/g, "0");
  return shape.length >= 28 || shape.indexOf("0") !== shape.lastIndexOf("0") ? TOKEN : shape;
}

function withoutSqlComments(text: string): string {
  const bare = text.replace(
    SQL_COMMENT,
    (comment, runs?: string, inside?: string, blockEnd?: string, lineEnd?: string) => {
      if (!blockEnd && !lineEnd) return comment;
      // MySQL runs what stands inside /*! */.
      return runs ? ` ${inside} ` : " ";
    },
  );
  return bare === text ? text : bare.replace(/ {2,}/g, " ");
}

function windowsOf(text: string): string[] {
  const windows: string[] = [];
  for (let start = 0; start + WINDOW < text.length; start += STRIDE) windows.push(text.slice(start, start + WINDOW));
  return [...windows, text.slice(-WINDOW)];
}

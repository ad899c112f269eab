// What a correction may keep as written. No list of secrets is ever complete, so all else is masked.

/** Fields that steer a page, hold what was searched for, or carry other fields. */
const PLAIN_NAMES = `q s query search keywords? term text title note comment message subject name user(?:name)? id ids
  page p per_?page limit offset start count size sort(?:_?by)? order(?:_?by)? dir filter fields category cat tags? type
  format view mode tab action lang(?:uage)? locale hl country currency v ver version file(?:name)? path utm_[a-z]+
  url next to redirect(?:_?ur[il])? return(?:_?(?:to|url))? continue data variables`;
const PLAIN_NAME = new RegExp(`^(?:${PLAIN_NAMES.split(/\s+/).join("|")})$`, "i");

const PLAIN_HEADER =
  /^(?:accept(?:-[a-z]+)?|content-(?:type|length|encoding)|host|origin|user-agent|connection|cache-control|pragma|dnt|te|priority|sec-(?:fetch|ch)-[a-z-]+|upgrade-insecure-requests|x-requested-with)$/i;

/** `reset`, `Gated`, `oauth2`, `getUserById`, `README`, or a number no longer than a year. */
const PIECE = /^(?:\p{Lu}?\p{Ll}+\d{0,2}|\p{Lu}?\p{Ll}{2,}(?:\p{Lu}\p{Ll}{2,}|By|Id|To)+|\p{Lu}+|\p{Lo}+|\d{1,4}|)$/u;
const SHORT = 4;
const LONGEST_WORD = 20;

export function isPlainName(name: string): boolean {
  return PLAIN_NAME.test(name);
}

export function isPlainHeader(name: string): boolean {
  return PLAIN_HEADER.test(name);
}

/** Too little to be a secret, unless its name says that it is one. */
export function isSwitch(name: string, value: string): boolean {
  return (
    /^(?:\d{1,2}|true|false|null|on|off|yes|no)$/i.test(value) && !/pass|ps?w|pin|key|token|secret|sid|sess/i.test(name)
  );
}

/** Whether a run of letters, digits and hyphens is made of words, as a random token is not. */
export function readsAsWords(run: string): boolean {
  // The second is a literal of SQL.
  if (run.length <= SHORT || /^0x(?:[2-7][\da-f])+$/.test(run)) return true;
  const pieces = run.replace(/%[\da-f]{2}/gi, "a").split(/[_.[\]-]/);
  const digits = run.replace(/%..|\D/g, "").length;
  // A date has eight, and a card's number twice as many.
  return digits <= 8 && pieces.every((piece) => PIECE.test(piece) && canBeSpoken(piece));
}

function canBeSpoken(piece: string): boolean {
  if (!/^[a-z]{8,}\d*$/i.test(piece)) return true;
  const vowels = piece.replace(/[^aeiouy]/gi, "").length;
  return piece.length <= LONGEST_WORD && vowels >= piece.length / 5 && !/[^aeiouy\d]{6}/i.test(piece);
}

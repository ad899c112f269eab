// A route or a field's name may go into a log, where a value or a token may not. Only plain words are kept.

const WORD = /^(?:[a-z]{1,18}|[A-Z]{1,8}|[a-zA-Z][a-z]+(?:[A-Z][a-z]{2,})*(?:I[Dd]|URL|HTML)?)$/;
const VERSIONED = /^(?:v\d\d?|oauth2|s3|k8s|i18n|utf8)$/;
/** What letters at random have, and words do not. */
const UNSPEAKABLE = /[^aeiouy]{6}/i;
const MAX_WORDS = 5;
const MAX_STEPS = 12;
/** What follows these is a secret, however it is spelled. */
const BEFORE_A_SECRET =
  /token|secret|password|^(?:reset|invit\w+|confirm\w*|verify|activate|unsubscribe|keys?|s|share)$/i;

function isWord(text: string): boolean {
  return (WORD.test(text) && !UNSPEAKABLE.test(text)) || VERSIONED.test(text);
}

function isPlain(step: string): boolean {
  const words = step.split(/[-_.]/).filter(Boolean);
  return words.length <= MAX_WORDS && words.every(isWord) && /^(?:-|.*\w.*)$/.test(step);
}

/** `/ann/shop/issues/*` for `/ann/shop/issues/17?q=x`. Where the path itself is the attack, its end is a value too. */
export function routeOf(url: string, isAttacked = false): string {
  const steps = url
    .replace(/[?#].*/s, "")
    .split("/")
    .filter(Boolean);
  const masked = steps.map((step, at) => (isPlain(step) && !BEFORE_A_SECRET.test(steps[at - 1] ?? "") ? step : "*"));
  const climb = steps.findIndex((step) => /\.\.|%/.test(step));
  const end = Math.min(MAX_STEPS, isAttacked ? (climb >= 0 ? climb : Math.max(0, steps.length - 1)) : steps.length);
  return `/${[...masked.slice(0, end), ...(isAttacked || end < steps.length ? ["**"] : [])].join("/")}`;
}

/** `cells[*].source` for `cells[3].source`, and `session_*` for `session_8f3a`. It is a pattern that covers the name. */
export function fieldOf(name: string): string {
  return name.replace(/[^.[\]]+/g, (step) => {
    if (isPlain(step.replace(/^\$/, "")) || /^[a-z]\w{0,3}$/i.test(step)) return step;
    const start = /^(?:_*[a-z]{2,18}[-_]){1,4}(?=[\da-f_-]+$|[\dA-Z]+$)|^[a-z]{3,18}(?=\d+$)/.exec(step)?.[0] ?? "";
    return `${isPlain(start) ? start : ""}*`;
  });
}

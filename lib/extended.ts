/**
 * `{ ...base, ...more }`, for what is made once a row. Where a spread comes first and keys are added, Node 20 gives
 * each copy a hidden class of its own. That takes twenty times as long, and slows all code that reads the copy.
 * Not for keys that users name, since it drops `__proto__`.
 */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}

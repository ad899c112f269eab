/** What the network tells apart. A probe is reported as `other`, and has a kind of its own so that a code host can be excused. */
export const KINDS = ["sqli", "xss", "traversal", "command", "other", "probe"];

/** Undefined for a name that is not ours: data sets file almost anything under such names as `cmdi` and `rce`. */
export function kindIndex(name: string | undefined): number | undefined {
  return name && KINDS.includes(name) ? KINDS.indexOf(name) : undefined;
}

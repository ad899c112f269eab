import { InputError } from "../../core/input/target";
import { type Meaning, MEANINGS } from "./meanings";

export type Names = Partial<Record<Meaning, string>>;

const MOST_LISTED = 30;

/** The user's `--fields`, and which of them a file has shown. */
export class ChosenFields {
  readonly names: Names;
  private unmatched: Meaning[];
  private listed: string[] = [];

  /** Reads `url=req.target,client=3`. Throws an InputError. */
  constructor(readonly text: string) {
    const pairs = text.split(",").filter((pair) => pair.trim());
    this.names = Object.fromEntries(pairs.map(parsePair));
    this.unmatched = Object.keys(this.names) as Meaning[];
  }

  get isByNumber(): boolean {
    return [this.names.url, this.names.host].some((name) => /^\d+$/.test(name ?? ""));
  }

  /** Takes note of a record with these fields. */
  note(fields: string[], has: (meaning: Meaning) => boolean): void {
    if (this.unmatched.length === 0) return;
    this.unmatched = this.unmatched.filter((meaning) => !has(meaning));
    if (fields.length > this.listed.length) this.listed = fields.slice(0, MOST_LISTED);
  }

  /** Throws an InputError if a field was in no record. A mistyped name would otherwise leave an attack unread. */
  check(): void {
    const message = this.sayUnmatched("matches no field of this file");
    if (message) throw new InputError("bad-fields", message);
  }

  /** Undefined once every field has been in a record. */
  sayUnmatched(predicate: string): string | undefined {
    if (this.unmatched.length === 0) return undefined;
    const pairs = this.unmatched.map((meaning) => `${meaning}=${this.names[meaning]}`).join(",");
    const choices = this.listed.length > 0 ? ` Its fields include ${this.listed.join(", ")}.` : "";
    return `--fields ${pairs} ${predicate}.${choices}`;
  }
}

function parsePair(pair: string): [string, string] {
  const [, meaning, field] = /^\s*(\w+)\s*=\s*(\S.*?)\s*$/.exec(pair) ?? [];
  if (MEANINGS.includes(meaning?.toLowerCase() as Meaning)) return [meaning.toLowerCase(), field];
  const help = `Write meaning=field, as in url=7,client=1. The meanings are ${MEANINGS.join(", ")}.`;
  throw new InputError("bad-fields", `"${pair}" does not map a field. ${help}`);
}

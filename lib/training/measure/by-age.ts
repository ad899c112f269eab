import type { TestSet } from "../../measured";
import type { ScoredRow } from "./evaluate";
import { figuresOf } from "./figures";

/** History helps old sites alone, so the whole set's figures would hide what an honest young one meets. */
export function figuresByAge(scored: ScoredRow[]): TestSet["byAge"] {
  return [true, false].flatMap((known) => {
    const rows = scored.filter(({ site }) => site?.kind === "unfamiliar" && site.history?.known === known);
    if (rows.length === 0) return [];
    const age = known ? `known before ${rows[0].site!.history!.before}` : "with no history";
    const malicious = rows.filter(({ label }) => label).length;
    const { caught, flagged } = figuresOf(rows);
    return {
      name: `Unfamiliar sites ${age}`,
      rows: { malicious, honest: rows.length - malicious },
      percent: { caught, flagged },
    };
  });
}

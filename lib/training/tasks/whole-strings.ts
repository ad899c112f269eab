import { wholeText } from "../../core/features/whole/text";
import { groupBy } from "../group-by";
import { shuffled } from "../random";
import type { Case, Example, Row, Task } from "./task";

/**
 * How often an epoch draws a string that stands in so many rows: once up to 5 rows, and 70 times for 2,000. A few
 * dozen short strings are half of CSIC's rows. Drawn once, they are learned last; drawn in full, they take the time.
 */
const drawsFor = (rows: number): number => Math.round(rows ** 0.65 / 2);

function distinctExamples(rows: Row[], textOf: (row: Row) => string): Example[] {
  const examples = rows.map((row) => ({ text: textOf(row), label: row.label }));
  const repeats = groupBy(examples, ({ text, label }) => label + text);
  return [...repeats.values()].flatMap((same) => same.slice(0, drawsFor(same.length)));
}

/** As the published designs do it: a row is one string, and the rows are split at random, repeats and all. */
export function wholeStrings(shares: { validation: number; test: number }): Task {
  return {
    kinds: [],
    prepare(rows, random, { text }) {
      const training = shuffled(rows, random);
      const [test, validation] = [shares.test, shares.validation].map((share) =>
        training.splice(0, Math.round(share * rows.length)),
      );
      const textOf = (row: Row): string => wholeText(row, text);
      const examples = distinctExamples(training, (row) => (text?.lowerCase ? textOf(row).toLowerCase() : textOf(row)));
      // In any letter case and with any method, so that every recipe has the same unseen rows.
      const keyOf = (row: Row): string => wholeText(row).toLowerCase();
      const seen = new Set(training.map(keyOf));
      const toCase = (row: Row): Case => ({
        texts: [textOf(row)],
        label: row.label,
        source: row.source,
        unseen: !seen.has(keyOf(row)),
      });
      return { train: () => examples, validation: validation.map(toCase), test: test.map(toCase) };
    },
  };
}

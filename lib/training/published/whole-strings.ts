import { wholeText } from "../../features/whole-text";
import { shuffled } from "../random";
import type { Case, Example, Row, Task } from "../task";

/** Each distinct text once. A repeated one weighs the root of its count: in full, a few dozen would drown the rest. */
function distinctExamples(rows: Row[], spelling: (text: string) => string): Example[] {
  const counted = new Map<string, Required<Omit<Example, "kind">>>();
  for (const row of rows) {
    const text = spelling(wholeText(row));
    const example = counted.get(row.label + text) ?? { text, label: row.label, weight: 0 };
    example.weight++;
    counted.set(row.label + text, example);
  }
  const examples = [...counted.values()];
  const mean = examples.reduce((sum, { weight }) => sum + Math.sqrt(weight), 0) / examples.length;
  return examples.map((example) => ({ ...example, weight: Math.sqrt(example.weight) / mean }));
}

/** As the published designs do it: a row is one string, and the rows are split at random, repeats and all. */
export function wholeStrings(shares: { validation: number; test: number }): Task {
  return {
    kinds: [],
    prepare(rows, random, { lowerCase }) {
      const training = shuffled(rows, random);
      const [test, validation] = [shares.test, shares.validation].map((share) =>
        training.splice(0, Math.round(share * rows.length)),
      );
      const examples = distinctExamples(training, (text) => (lowerCase ? text.toLowerCase() : text));
      // In any letter case, so that every recipe has the same unseen rows.
      const seen = new Set(examples.map(({ text }) => text.toLowerCase()));
      const toCase = (row: Row): Case => {
        const text = wholeText(row);
        return { texts: [text], label: row.label, source: row.source, unseen: !seen.has(text.toLowerCase()) };
      };
      return { train: () => examples, validation: validation.map(toCase), test: test.map(toCase) };
    },
  };
}

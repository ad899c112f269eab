import { writeFileSync } from "node:fs";
import { pick, seededRandom } from "./random";
import type { Reporter } from "./run/reporter";
import type { Row } from "./tasks/task";

// What the tests of training share.

export const quiet: Reporter = { note() {}, startEpoch() {}, progress() {}, endEpoch() {} };

/** Gives made-up names of six letters. */
export function nameMaker(seed: number): () => string {
  const random = seededRandom(seed);
  return () => Array.from({ length: 6 }, () => pick([..."abcdefghilmnoprstu"], random)).join("");
}

/** Benign and malicious in turn, and easy to tell apart. */
export function syntheticLinks(count: number, seed: number): Row[] {
  const [name, random] = [nameMaker(seed), seededRandom(seed, "links")];
  return Array.from({ length: count }, (_, index) =>
    index % 2
      ? { url: `http://${pick(["verify", "unlock"], random)}-${name()}.top/`, label: 1, source: "synthetic" }
      : {
          url: `https://${name()}.${pick(["org", "de"], random)}/${pick(["", "news"], random)}`,
          label: 0,
          source: "synthetic",
        },
  );
}

export function writeRows(path: string, rows: Pick<Row, "url" | "label">[]): string {
  writeFileSync(path, ["url,label", ...rows.map(({ url, label }) => `${url},${label}`)].join("\n"));
  return path;
}

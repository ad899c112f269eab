import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { program } from "commander";
import { describeApps, describeFiles, describeMailboxes, describeSet } from "../lib/training/measure/describe";
import { measureTestSets } from "../lib/training/measure/test-sets";

const options = program
  .name("npm run measure --")
  .description("Measures the shipped models on the test sets, and writes the report that the Models page shows.")
  .option("--data <folder>", "laid out as docs/data.md says", "data")
  .option("--out <file>", "where the report goes", "models/reports/measured.json")
  .option("--by-file", "also print what is flagged in each file")
  .parse()
  .opts<{ data: string; out: string; byFile?: boolean }>();

try {
  const measured = await measureTestSets(options.data, (set, scored) => {
    console.log(describeSet(set));
    if (options.byFile) console.log(describeFiles(scored));
  });
  console.log(describeMailboxes(measured.messages));
  if (measured.apps?.length) console.log(describeApps(measured.apps));
  mkdirSync(dirname(options.out), { recursive: true });
  writeFileSync(options.out, `${JSON.stringify(measured, null, 2)}\n`);
  console.log(`Wrote ${options.out}, for ${Object.values(measured.bundles).join(", ")}.`);
} catch (error) {
  program.error((error as Error).message);
}

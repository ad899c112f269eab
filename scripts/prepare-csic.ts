import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import Papa from "papaparse";
import { wholeText } from "../lib/core/features/whole/text";
import { readData } from "../lib/training/data/read-data";

program
  .name("npm run prepare-csic --")
  .description("Turns CSIC 2010 into one CSV of url,label, with each body joined as url?body.")
  .argument("[path]", "the folder of its three raw files, or Kaggle's csic_database.csv", "data/csic2010")
  .option("--out <folder>", "where to write csic2010.csv", "data/processed")
  .parse();

try {
  const { rows } = readData(program.processedArgs);
  const { out } = program.opts<{ out: string }>();
  const path = join(out, "csic2010.csv");
  const table = [["url", "label"], ...rows.map((row) => [wholeText(row), row.label])];
  mkdirSync(out, { recursive: true });
  writeFileSync(path, `${Papa.unparse(table, { newline: "\n" })}\n`);
  console.log(`Wrote ${rows.length} rows, ${rows.filter((row) => row.label).length} of them malicious, to ${path}.`);
} catch (error) {
  program.error(`${(error as Error).message} docs/model-lab.md says where to get CSIC 2010.`);
}

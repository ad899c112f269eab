import { program } from "commander";
import { loadModel } from "../lib/host/load-model";
import { readData } from "../lib/training/data/read-data";
import { scoreRows } from "../lib/training/measure/evaluate";
import { describeMetrics, measure, percent } from "../lib/training/measure/metrics";

const options = program
  .name("npm run evaluate --")
  .description("Measures one model bundle on labelled data.")
  .requiredOption("--model <folder>", "a bundle, such as models/link")
  .requiredOption("--data <paths...>", "CSV files of url,label, or folders of them")
  .option("--json", "print the overall figures as JSON")
  .parse()
  .opts<{ model: string; data: string[]; json?: boolean }>();

try {
  const model = await loadModel(options.model);
  const scored = await scoreRows(model, readData(options.data).rows);
  const refused = scored.filter((row) => row.refused).length;
  if (refused === scored.length) throw new Error(`The data has no row that ${model.card.name} can read.`);
  if (refused) console.error(`${refused} of ${scored.length} rows could not be read, and count as wrong.`);

  if (options.json) {
    console.log(JSON.stringify(measure(scored), null, 2));
  } else {
    const table = [...new Set(scored.map((row) => row.source))].flatMap((source) =>
      model.card.labels.flatMap((name, label) => {
        const rows = scored.filter((row) => row.source === source && row.label === label);
        const from = (threshold: number): string =>
          percent(rows.filter((row) => row.probability >= threshold).length / rows.length, 2);
        return rows.length
          ? { source, label: name, rows: rows.length, "from 0.5": from(0.5), "from 0.8": from(0.8) }
          : [];
      }),
    );
    console.table(table);
    const hasBothLabels = new Set(scored.map((row) => row.label)).size === 2;
    if (hasBothLabels) console.log(`${model.card.version}: ${describeMetrics(measure(scored))}`);
  }
} catch (error) {
  program.error((error as Error).message);
}

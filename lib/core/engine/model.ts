import { featureHasher } from "../features/link/regression-features";
import { Tokenizer } from "../features/tokenizer";
import { DomainHistory } from "../sites/history";
import { SiteTable } from "../sites/site-table";
import type { Bundle } from "./bundle";
import { Regression } from "./regression";
import type { Network, Runtime } from "./runtime";
import { cached, distinctly, inBatches, type Scorer, withRegression } from "./scoring";
import { Screen } from "./screen";

export interface Model extends Pick<Bundle, "card" | "files">, Pick<Network, "device" | "close"> {
  tokenizer: Tokenizer;
  established: SiteTable;
  history?: DomainHistory;
  regression?: Regression<Int8Array>;
  screen?: Screen;
  score: Scorer;
}

/** Makes a bundle ready to score. */
export async function openModel({ card, config, files }: Bundle, { openNetwork, digest }: Runtime): Promise<Model> {
  const tokenizer = new Tokenizer(config);
  const established = SiteTable.fromBytes(files["established.bin"] ?? new Uint8Array());
  const history = card.historyBefore ? new DomainHistory(files["history.bin"], card.historyBefore) : undefined;
  const regression = files["regression.bin"] && Regression.fromBytes(files["regression.bin"], featureHasher(config));
  const screen = files["screen.bin"] && Screen.fromBytes(files["screen.bin"]);
  const { run, batchSize, device, close } = await openNetwork(files);
  const batched = inBatches(tokenizer, run, batchSize);
  const network = digest ? cached(batched, digest) : batched;
  const score = distinctly(regression ? withRegression(network, regression, card) : network);
  return { card, files, device, close, tokenizer, established, history, regression, screen, score };
}

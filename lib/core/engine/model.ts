import { join } from "node:path";
import { featureHasher } from "../features/link/regression-features";
import { Tokenizer } from "../features/tokenizer";
import { SiteTable } from "../sites/site-table";
import { type Bundle, readBundle, readChecked } from "../../host/bundle-files";
import { Regression } from "./regression";
import { remembered } from "./remembered";
import { distinctly, inBatches, type Scorer, withRegression } from "./scoring";
import { Screen } from "./screen";
import { type Device, openSession, type Session } from "../../host/onnx/session";

export interface Model extends Pick<Bundle, "directory" | "card">, Pick<Session, "provider" | "close"> {
  tokenizer: Tokenizer;
  established: SiteTable;
  regression?: Regression<Int8Array>;
  screen?: Screen;
  score: Scorer;
}

/** Makes a bundle, or the one in a folder, ready to score on this thread. */
export async function loadModel(source: Bundle | string, device: Device = "cpu"): Promise<Model> {
  const { directory, card, config, tables } = typeof source === "string" ? await readBundle(source) : source;
  // A worker that starts late must not join one model's network to another's tables.
  await readChecked({ directory, card }, "model.onnx");
  const { run, batchSize, provider, close } = await openSession(join(directory, "model.onnx"), device);
  const tokenizer = new Tokenizer(config);
  const network = remembered(inBatches(tokenizer, run, batchSize));
  const regression = tables.regression && Regression.fromBytes(tables.regression, featureHasher(config));
  return {
    directory,
    card,
    provider,
    close,
    tokenizer,
    established: SiteTable.fromBytes(tables.established ?? new Uint8Array()),
    regression,
    screen: tables.screen && Screen.fromBytes(tables.screen),
    score: distinctly(regression ? withRegression(network, regression, card.doubt) : network),
  };
}

import { join } from "node:path";
import { type Bundle, readBundle } from "./bundle";
import { scoreTexts } from "./score-texts";
import { type Device, openSession, type Session } from "./session";

export interface Model extends Bundle, Omit<Session, "run"> {
  /** For each text, the threat's raw log-odds, then one logit for each of the card's kinds. */
  score(texts: string[]): Promise<Float32Array[]>;
}

/** Loads a bundle, ready to score on this thread. */
export async function loadModel(directory: string, device: Device = "cpu"): Promise<Model> {
  const bundle = await readBundle(directory);
  const { run, ...session } = await openSession(join(directory, "model.onnx"), device);
  return { ...bundle, ...session, score: (texts) => scoreTexts(bundle.tokenizer, texts, run, bundle.regression) };
}

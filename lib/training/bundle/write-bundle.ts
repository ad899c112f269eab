import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { readBundle, sha256 } from "../../host/bundle-files";
import type { Card } from "../../core/engine/card";
import type { Regression } from "../../core/engine/regression";
import type { Tokenizer } from "../../core/features/tokenizer";
import type { SiteTable } from "../../core/sites/site-table";
import type { LayersModel } from "../network/tensorflow";
import { exportOnnx } from "./onnx/export";
import { packWeights } from "./weights-file";

export type BundleFiles = Record<string, Uint8Array | string>;

const BUNDLE_FILES = [
  "card.json",
  "model.json",
  "model.onnx",
  "weights.bin",
  "signs.json",
  "words.bin",
  "tokenizer.json",
  "established.bin",
  "history.bin",
  "regression.bin",
  "screen.bin",
  "rehearsal.bin",
];

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Every file of a bundle but its card. */
export function modelFiles(
  network: LayersModel,
  tokenizer: Tokenizer,
  established?: SiteTable,
  regression?: Regression,
): BundleFiles {
  const weights = packWeights(network);
  return {
    "model.json": json({
      format: "layers-model",
      modelTopology: network.toJSON(null, false),
      weightsManifest: [{ paths: ["weights.bin"], weights: weights.manifest }],
    }),
    "weights.bin": weights.bytes,
    "model.onnx": exportOnnx(network, weights),
    "tokenizer.json": json(tokenizer.config),
    ...(regression && { "regression.bin": regression.toBytes() }),
    ...(established && { "established.bin": established.toBytes() }),
  };
}

/** Writing a bundle replaces its whole folder, so the folder may hold nothing else. */
export function assertReplaceable(directory: string): void {
  const stranger = existsSync(directory) && readdirSync(directory).find((name) => !BUNDLE_FILES.includes(name));
  if (stranger) throw new Error(`${directory} holds ${stranger}, which is no part of a bundle. Choose another --out.`);
}

/** Fills a folder beside the target and then swaps it in, so that a bundle is there whole or not at all. */
export function swapIn(directory: string, files: BundleFiles): void {
  assertReplaceable(directory);
  mkdirSync(dirname(directory), { recursive: true });
  const scratch = mkdtempSync(`${directory}.partial-`);
  const staged = join(scratch, "new");
  mkdirSync(staged);
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(staged, name), bytes, { flush: true });
  if (existsSync(directory)) renameSync(directory, join(scratch, "old"));
  renameSync(staged, directory);
  rmSync(scratch, { recursive: true });
}

export function writeBundle(directory: string, files: BundleFiles, card: Omit<Card, "files" | "version">): Card {
  const hashes = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)]));
  const version = `${card.recipe}-${sha256(json([hashes, card.calibration, card.doubt])).slice(0, 10)}`;
  const whole: Card = { version, ...card, files: hashes };
  swapIn(directory, { ...files, "card.json": json(whole) });
  return whole;
}

export async function copyBundle(from: string, to: string): Promise<void> {
  const names = ["card.json", ...Object.keys((await readBundle(from)).card.files)];
  swapIn(to, Object.fromEntries(names.map((name) => [name, readFileSync(join(from, name))])));
}

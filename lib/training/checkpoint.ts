import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import type { EpochRecord } from "../engine/card";
import type { ParameterState } from "./network/parameter";

export interface Checkpoint {
  /** Identifies the run: its recipe, settings and data. */
  run: string;
  step: number;
  history: EpochRecord[];
  state: ParameterState[];
  /** The weights of the best epoch so far. */
  best: Float32Array[];
}

export function saveCheckpoint(path: string, checkpoint: Checkpoint): void {
  writeFileSync(`${path}.partial`, serialize(checkpoint));
  renameSync(`${path}.partial`, path);
}

export function loadCheckpoint(path: string, run: string): Checkpoint | undefined {
  if (!existsSync(path)) return undefined;
  const checkpoint = deserialize(readFileSync(path)) as Checkpoint;
  if (checkpoint.run === run) return checkpoint;
  throw new Error(`${path} holds an unfinished run with other data or settings. Delete it, or choose another --out.`);
}

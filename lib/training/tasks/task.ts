import type { TokenizerConfig } from "../../features/tokenizer";
import { hashText } from "../../hash";
import type { RequestHeaders } from "../../input/target";
import type { EstablishedTable } from "../../sites/established";

export interface Row {
  url: string;
  method?: string;
  body?: string;
  headers?: RequestHeaders;
  label: 0 | 1;
  kind?: string;
  date?: string;
  /** The name of its file, without the extension. */
  source: string;
}

/** One text for the network to learn. */
export interface Example {
  text: string;
  label: 0 | 1;
  /** An index into the task's kinds, where it is known. */
  kind?: number;
  weight?: number;
  /** The probability to learn, where that is not simply the label. */
  target?: number;
}

/** One held-out row, scored by its highest text. */
export interface Case {
  texts: string[];
  label: 0 | 1;
  source: string;
  established?: boolean;
  /** Whether training lacks its string. Set only where the split lets strings repeat. */
  unseen?: boolean;
}

export interface Dataset {
  /** The same epoch must give the same examples, whatever was asked before, or a resumed run would differ. */
  train(epoch: number): Example[];
  validation: Case[];
  test: Case[];
  established?: EstablishedTable;
}

export interface TaskOptions {
  seed: number;
  /** The rank of each well-known domain. */
  popular: Map<string, number>;
  text?: Partial<TokenizerConfig>;
  /** Gets each row that is left out because serving could not read it. */
  onUnreadable?: (row: Row) => void;
}

/** Turns labelled rows into what a network learns from and is measured on. */
export interface Task {
  kinds: string[];
  prepare(rows: Row[], random: () => number, options: TaskOptions): Dataset;
}

export type Side = "train" | "validation" | "test";

/** Puts equal keys on one side. Validation and test each get `heldOutShare` of the keys. */
export function sideOf(key: string, seed: number, heldOutShare = 0.1): Side {
  const position = hashText(key, seed) / 2 ** 32;
  if (position < heldOutShare) return "validation";
  return position < 2 * heldOutShare ? "test" : "train";
}

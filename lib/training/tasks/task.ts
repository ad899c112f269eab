import type { Trust } from "../../core/engine/card";
import type { TokenizerConfig } from "../../core/features/tokenizer";
import { hashText } from "../../core/hash";
import type { RequestHeaders } from "../../core/input/target";
import type { DomainHistory } from "../../core/sites/history";
import type { SiteTable } from "../../core/sites/site-table";

export interface Row {
  url: string;
  method?: string;
  body?: string;
  headers?: RequestHeaders;
  label: 0 | 1;
  kind?: string;
  date?: string;
  /** In a recording: what the user was doing. */
  action?: string;
  /** The name of its file, without the extension. */
  source: string;
}

/** One text for the network to learn. */
export interface Example {
  text: string;
  /** The row's other text. Serving takes the higher of the two, so the regression learns from that one. */
  rival?: string;
  label: 0 | 1;
  /** An index into the task's kinds, where it is known. */
  kind?: number;
  weight?: number;
  /** The probability to learn, where that is not simply the label. */
  target?: number;
  /** Log-odds that the output has to clear, since they are taken off it before it is held against the label. */
  margin?: number;
}

/** One held-out row, scored by its highest text. */
export interface Case {
  texts: string[];
  label: 0 | 1;
  source: string;
  trust?: Trust;
  /** Whether training lacks its string. Set only where the split lets strings repeat. */
  unseen?: boolean;
}

export interface Dataset {
  /** The same epoch must give the same examples, whatever was asked before, or a resumed run would differ. */
  train(epoch: number): Example[];
  validation: Case[];
  test: Case[];
  established?: SiteTable;
  /** The day of the latest malicious row that is learned from. */
  newestThreat?: string;
}

/** A row of a list of sites. `kind` is empty for an honest one. */
export interface ListedSite {
  host: string;
  kind: string;
}

export interface TaskOptions {
  seed: number;
  /** The rank of each well-known domain. */
  popular: Map<string, number>;
  sites?: ListedSite[];
  history?: DomainHistory;
  /** Holds out the threats of the last so many months, to measure a model on what came after it. */
  laterMonths?: number;
  text?: Partial<TokenizerConfig>;
  /** Gets each row that is left out because serving could not read it. */
  onUnreadable?: (row: Row) => void;
  /** Gets what cleaning leaves out: a sentence's end that says why, and the text of each. */
  onLeftOut?: (why: string, texts: string[]) => void;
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

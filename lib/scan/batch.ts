import type { Passed } from "../readers/entry";
import type { MessageRow } from "./groups/counts";
import type { ScanRow } from "./row";

/** A chunk of the input: its rows, why each of its other lines has none, and the messages that end in it. */
export interface Batch {
  rows: ScanRow[];
  passed: Passed["passed"][];
  messages: MessageRow[];
}

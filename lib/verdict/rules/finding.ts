import type { Reason } from "../result";

/** A reason that may also lift the probability into a band. Only what honest links next to never do may lift it. */
export interface Finding extends Reason {
  raisesTo?: "suspicious" | "malicious";
}

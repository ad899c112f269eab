import type { Failure, Result } from "@/lib/core";
import { hasReason } from "@/lib/core/verdict/finding";
import { type Allowance, allowanceFor, isAllowed } from "./allowed-sites";
import { classifyAddress } from "./classify";
import { managedPolicy } from "./managed-policy";
import type { Tab } from "./tab-memory";

/** The core's verdict on where a tab goes, and what follows from it. */
export type Visit =
  | { outcome: Result | Failure; action: "none" }
  /** `refuse` is a warning with no way on, and `allowed` one that the user has gone past before. */
  | { outcome: Result; action: "warn" | "refuse" | "allowed"; allowance: Allowance };

export const isWebAddress = (url: string): boolean => /^https?:/.test(url);

export const isStopped = ({ action }: Visit): boolean => action === "warn" || action === "refuse";

export async function judgeVisit(url: string, tab: Tab): Promise<Visit> {
  const outcome = await classifyAddress(url);
  if ("error" in outcome || outcome.verdict !== "malicious") return { outcome, action: "none" };
  const allowance = allowanceFor(url, outcome);
  // The administrator's word outranks whatever a user allowed earlier.
  const mayGoOn = (await managedPolicy()).mayGoOn && !hasReason(outcome, "policy-block");
  if (!mayGoOn) return { outcome, allowance, action: "refuse" };
  return { outcome, allowance, action: (await isAllowed(allowance, tab)) ? "allowed" : "warn" };
}

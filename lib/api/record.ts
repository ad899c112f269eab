import type { Failure, Result } from "../core/verdict/result";
import type { Call } from "./call";
import type { Service } from "./service";

/** Counts the verdicts, and logs each URL where the operator has asked for that. An outcome may be in JSON. */
export function record(
  { metrics, log, settings }: Service,
  { route }: Call,
  outcomes: (Result | Failure | string)[],
): void {
  const counts = new Map<string, number>();
  for (const outcome of outcomes) {
    const verdict = verdictIn(outcome);
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    if (!settings.logUrls || verdict === "error") continue;
    const { url, probability, detectors, reasons }: Result =
      typeof outcome === "string" ? JSON.parse(outcome) : outcome;
    // It names a header or a cookie that was flagged, for an exemption, and never quotes one.
    const attack = reasons.find(({ code }) => code === "request-model")?.message;
    log.info({ route, url, verdict, probability, kind: detectors.request?.kind ?? undefined, attack }, "Judged.");
  }
  for (const [verdict, count] of counts) metrics.verdicts.inc({ route, verdict }, count);
}

const VERDICT_KEY = '"verdict":"';

/** JSON is not parsed for this. A quote inside a string is escaped, so these letters can only be the key. */
export function verdictIn(outcome: Result | Failure | string): string {
  if (typeof outcome !== "string") return "error" in outcome ? "error" : outcome.verdict;
  const start = outcome.indexOf(VERDICT_KEY) + VERDICT_KEY.length;
  return start < VERDICT_KEY.length ? "error" : outcome.slice(start, outcome.indexOf('"', start));
}

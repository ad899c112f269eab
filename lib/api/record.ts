import type { Failure, Result } from "../core/verdict/result";
import type { Call } from "./call";
import type { Service } from "./service";

/** Counts the verdicts, and logs each URL where the operator has asked for that. */
export function record({ metrics, log, settings }: Service, { route }: Call, outcomes: (Result | Failure)[]): void {
  const counts = new Map<string, number>();
  for (const outcome of outcomes) {
    const verdict = "error" in outcome ? "error" : outcome.verdict;
    counts.set(verdict, (counts.get(verdict) ?? 0) + 1);
    if (!settings.logUrls || "error" in outcome) continue;
    const { url, probability, detectors, reasons } = outcome;
    // It names a header or a cookie that was flagged, for an exemption, and never quotes one.
    const attack = reasons.find(({ code }) => code === "request-model")?.message;
    log.info({ route, url, verdict, probability, kind: detectors.request?.kind ?? undefined, attack }, "Judged.");
  }
  for (const [verdict, count] of counts) metrics.verdicts.inc({ route, verdict }, count);
}

import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { MODEL_NAMES } from "../host/live-models";
import type { Pool } from "../host/pool/pool";

export interface Metrics {
  registry: Registry;
  verdicts: Counter<"route" | "verdict">;
  duration: Histogram<"route" | "status">;
  gate: Counter<"decision">;
  crashes: Counter;
}

/** No label takes its value from a request's text, so the series are few and tell nothing of what was asked. */
export function createMetrics(pool: Pool): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });

  new Gauge({
    name: "sentinel_model_info",
    help: "The models in use.",
    labelNames: ["detector", "version", "device"],
    registers,
    collect() {
      this.reset();
      for (const [detector, { version }] of Object.entries(pool.models)) {
        this.set({ detector, version, device: pool.device }, 1);
      }
    },
  });
  new Gauge({
    name: "sentinel_model_reload_failed",
    help: "1 while a replaced bundle is broken, and the one before serves.",
    labelNames: ["detector"],
    registers,
    collect() {
      for (const detector of MODEL_NAMES) this.set({ detector }, pool.faults[detector] ? 1 : 0);
    },
  });
  new Gauge({
    name: "sentinel_queue_size",
    help: "Work that waits for a thread, counted in ordinary URLs.",
    labelNames: ["lane"],
    registers,
    collect() {
      for (const [lane, size] of Object.entries(pool.queueSizes())) this.set({ lane }, size);
    },
  });

  const gate = new Counter({
    name: "sentinel_gate_decisions_total",
    help: "Requests that the gate passed, blocked, or in watch mode would have blocked.",
    labelNames: ["decision"],
    registers,
  });
  // Prometheus sees no increase in a series that first appears at 1, and an alert would miss the first block.
  for (const decision of ["pass", "block", "would-block"]) gate.inc({ decision }, 0);

  return {
    registry,
    verdicts: new Counter({
      name: "sentinel_verdicts_total",
      help: "URLs by verdict. Input that could not be judged counts as error.",
      labelNames: ["route", "verdict"],
      registers,
    }),
    duration: new Histogram({
      name: "sentinel_request_duration_seconds",
      help: "From a request's headers to the end of its reply.",
      labelNames: ["route", "status"],
      buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60],
      registers,
    }),
    gate,
    crashes: new Counter({
      name: "sentinel_worker_crashes_total",
      help: "Worker threads that died and were replaced.",
      registers,
    }),
  };
}

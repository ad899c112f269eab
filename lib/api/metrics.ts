import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import type { FeedStatus } from "../core/policy/policy";
import { MODEL_NAMES } from "../host/live-models";
import type { Pool } from "../host/pool/pool";

export interface Metrics {
  registry: Registry;
  verdicts: Counter<"route" | "verdict">;
  duration: Histogram<"route" | "status">;
  gate: Counter<"decision">;
  crashes: Counter;
}

/** In seconds. */
export function ageOf({ modifiedAt }: FeedStatus): number | undefined {
  return modifiedAt ? Math.max(0, Math.round((Date.now() - Date.parse(modifiedAt)) / 1000)) : undefined;
}

const OF_A_FEED: [name: string, help: string, valueOf: (feed: FeedStatus) => number | undefined][] = [
  ["sentinel_feed_entries", "The entries of each feed that are in force.", ({ entries }) => entries],
  ["sentinel_feed_age_seconds", "Since the file that is in force was written.", ageOf],
  ["sentinel_feed_failed", "1 while a feed's newest file cannot be used.", ({ error }) => (error ? 1 : 0)],
];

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
    name: "sentinel_policy_reload_failed",
    help: "1 while the policy file is broken, and the one before is in force.",
    registers,
    collect() {
      this.set(pool.policy?.data.fault ? 1 : 0);
    },
  });
  for (const [name, help, valueOf] of OF_A_FEED) {
    new Gauge({
      name,
      help,
      labelNames: ["feed", "list"],
      registers,
      collect() {
        this.reset();
        for (const feed of pool.policy?.data.feeds ?? []) {
          const value = valueOf(feed);
          if (value !== undefined) this.set({ feed: feed.name, list: feed.list }, value);
        }
      },
    });
  }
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

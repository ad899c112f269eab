import { isDeepStrictEqual } from "node:util";
import type { Classifier } from "../core";
import type { Classify } from "../core/verdict/classify-urls";
import type { Detectors } from "../core/verdict/judge-document";
import { type Pool, startPool } from "../host/pool/pool";
import { tuneV8 } from "../host/pool/tune-v8";
import { readScanSettings } from "../settings";
import { buildCheckout } from "./build-checkout";
import { withClassifier } from "./with-classifier";

/** Threads take about as long to start as this many URLs take to judge. */
const FEWEST_FOR_THREADS = 2000;

/** Judges on this thread until the input proves large, and from then on with a worker on each core. */
export function onEveryCore<T>(work: (detectors: Detectors, workers: number) => Promise<T>): Promise<T> {
  tuneV8();
  const { workers, ...settings } = readScanSettings();
  let [count, threads, starting]: [number, Detectors?, Promise<Pool>?] = [0];

  async function start({ models }: Classifier): Promise<Pool> {
    // Workers run the built programs, which must be of the same sources.
    if (import.meta.url.endsWith(".ts")) await buildCheckout("--programs");
    const pool = await startPool({
      classifier: settings,
      workers,
      isBulkOnly: true,
      queueSize: Infinity,
      // This thread has read the same policy, and reports its faults.
      onWarning: () => {},
      onCrash: (cause) => fail(cause),
      onLost: (cause) => fail(cause),
    });
    // One scan has one set of models, even if a bundle was replaced since it began.
    if (isDeepStrictEqual(pool.models, models)) threads = pool.acquire().opened;
    return pool;
  }

  let fail: (cause: Error) => void;
  const failure = new Promise<never>((_, reject) => (fail = reject));
  return withClassifier(async (classifier) => {
    const classify: Classify = (submissions) => {
      count += submissions.length;
      if (count > FEWEST_FOR_THREADS && workers > 1 && !starting) (starting = start(classifier)).catch(fail);
      return (threads ?? classifier).classify(submissions);
    };
    try {
      return await Promise.race([work(Object.assign(Object.create(classifier), { classify }), workers), failure]);
    } finally {
      await (await starting)?.close();
    }
  });
}

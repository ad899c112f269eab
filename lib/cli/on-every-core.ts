import { type Pool, startPool } from "../host/pool/pool";
import { tuneV8 } from "../host/pool/tune-v8";
import type { Classify } from "../scan/judge";
import { readScanSettings } from "../settings";
import { buildCheckout } from "./build-checkout";
import { withClassifier } from "./with-classifier";

/** Threads take about as long to start as this many URLs take to judge. */
const FEWEST_FOR_THREADS = 2000;

/** Judges on this thread until the input proves large, and from then on with a worker on each core. */
export function onEveryCore<T>(work: (classify: Classify, workers: number) => Promise<T>): Promise<T> {
  tuneV8();
  const { workers, ...settings } = readScanSettings();
  let [count, pool, starting]: [number, Pool?, Promise<Pool>?] = [0];

  async function start(): Promise<Pool> {
    // Workers run the built programs, which must be of the same sources.
    if (import.meta.url.endsWith(".ts")) await buildCheckout("--programs");
    return (pool = await startPool({
      classifier: settings,
      workers,
      isBulkOnly: true,
      queueSize: Infinity,
      // This thread has read the same policy, and reports its faults.
      onWarning: () => {},
      onCrash: (cause) => fail(cause),
      onLost: (cause) => fail(cause),
    }));
  }

  let fail: (cause: Error) => void;
  const failure = new Promise<never>((_, reject) => (fail = reject));
  return withClassifier(async (classifier) => {
    const classify: Classify = (submissions) => {
      count += submissions.length;
      if (count > FEWEST_FOR_THREADS && workers > 1 && !starting) (starting = start()).catch(fail);
      return (pool ?? classifier).classify(submissions);
    };
    try {
      return await Promise.race([work(classify, workers), failure]);
    } finally {
      await (await starting)?.close();
    }
  });
}

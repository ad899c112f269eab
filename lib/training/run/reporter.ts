import { Presets, SingleBar } from "cli-progress";
import type { EpochRecord } from "../../core/engine/card";
import { defang, printable } from "../../scan/inert-text";
import { describeMetrics } from "../measure/metrics";

export interface Reporter {
  note(message: string): void;
  startEpoch(epoch: number, epochs: number, examples: number): void;
  progress(examples: number, loss: number): void;
  endEpoch(record: EpochRecord): void;
}

/** Draws a progress bar on standard error, or a line a minute where that is a file. */
export function terminalReporter(): Reporter {
  const bar = new SingleBar(
    {
      format: "Epoch {epoch} {bar} {percentage}% | {value}/{total} | loss {loss} | ETA {eta_formatted}",
      barsize: 24,
      etaBuffer: 200,
      noTTYOutput: true,
      notTTYSchedule: 60_000,
    },
    Presets.shades_classic,
  );
  let lastDrawn = 0;
  return {
    note: (message) => console.error(message),
    startEpoch: (epoch, epochs, examples) => bar.start(examples, 0, { epoch: `${epoch}/${epochs}`, loss: "-" }),
    progress(examples, loss) {
      bar.update(examples, { loss: loss.toFixed(4) });
      // Off a terminal the bar draws from a timer, which an epoch gives no turn to.
      if (!process.stderr.isTTY && performance.now() - lastDrawn > 60_000) {
        lastDrawn = performance.now();
        bar.render();
      }
    },
    endEpoch({ seconds, validationLoss, validation }) {
      bar.stop();
      console.error(`  ${seconds} s; validation loss ${validationLoss.toFixed(4)}, ${describeMetrics(validation)}`);
    },
  };
}

/** Says how many rows were left out and why, so that no user's row is dropped in silence. */
export function leftOutNoter({ note }: Reporter): (why: string, texts: string[]) => void {
  return (why, texts) => {
    if (texts.length > 0)
      note(`Left out ${texts.length} ${why}. The first is ${printable(defang(texts[0].slice(0, 80)))}.`);
  };
}

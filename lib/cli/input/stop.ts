import { InputError } from "../../core/input/target";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Is aborted by Ctrl-C or SIGTERM too, with that as its reason. A second signal ends the program at once. */
export function stopOnSignal(): AbortController {
  const stop = new AbortController();
  const ask = (signal: NodeJS.Signals): void => stop.abort(signal);
  for (const signal of SIGNALS) process.on(signal, ask);
  stop.signal.addEventListener("abort", () => SIGNALS.forEach((signal) => process.off(signal, ask)));
  return stop;
}

export function stopped(): InputError {
  return new InputError("stopped", "The scan was stopped here, and the rest was not read.");
}

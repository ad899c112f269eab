import { InputError } from "../../core/input/target";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** `npm run` and `timeout` pass on a signal that their whole group has had, so it may come twice at once. */
const REPEAT_MS = 1000;

/** Is aborted by Ctrl-C or SIGTERM too, with that as its reason. A later signal ends the program at once. */
export function stopOnSignal(): AbortController {
  const stop = new AbortController();
  let askedAt = Infinity;
  function ask(signal: NodeJS.Signals): void {
    askedAt = Math.min(askedAt, Date.now());
    if (Date.now() - askedAt > REPEAT_MS) dieOf(signal);
    stop.abort(signal);
  }
  for (const signal of SIGNALS) process.on(signal, ask);
  return stop;
}

export function dieOf(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal).kill(process.pid, signal);
}

export function stopped(): InputError {
  return new InputError("stopped", "The scan was stopped here, and the rest was not read.");
}

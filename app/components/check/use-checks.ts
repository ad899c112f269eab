import { useRef, useState } from "react";
import type { Submission } from "@/lib/input/target";
import { useHistory, type Check } from "./history";
import { requestCheck } from "./request-check";

export type View =
  { state: "empty" } | { state: "loading" } | { state: "failed"; message: string } | { state: "judged"; check: Check };

interface Checks {
  view: View;
  history: Check[];
  run: (submission: Submission) => Promise<void>;
  reopen: (check: Check) => void;
  clear: () => void;
}

export function useChecks(): Checks {
  const [history, setHistory] = useHistory();
  const [view, setView] = useState<View>({ state: "empty" });
  const latest = useRef(view);

  function show(next: View): void {
    latest.current = next;
    setView(next);
  }

  async function run(submission: Submission): Promise<void> {
    const loading: View = { state: "loading" };
    show(loading);
    const outcome = await requestCheck(submission);
    // A slow answer must not appear beside a URL that was entered after it.
    if (latest.current !== loading) return;
    if ("error" in outcome) return show({ state: "failed", message: outcome.error.message });
    const check = { submission, result: outcome };
    setHistory((checks) => [check, ...checks]);
    show({ state: "judged", check });
  }

  function clear(): void {
    setHistory([]);
    show({ state: "empty" });
  }

  return { view, history, run, reopen: (check) => show({ state: "judged", check }), clear };
}

import { create } from "zustand";
import type { Failure } from "@/lib/core/verdict/result";
import { worstFirst } from "@/lib/core/verdict/verdict";
import { UNAUTHORIZED, whenKeyIsEntered } from "../api/api-key";
import type { Answer } from "./answer";
import { askAboutDraft, askAboutFile, type Draft } from "./ask";

export const EMPTY_DRAFT: Draft = { text: "", showsRequest: false, method: "", headers: "", body: "" };

export interface Check {
  id: number;
  draft: Draft;
  fileName?: string;
  answer: Answer;
}

export type View =
  | { state: "empty" }
  | { state: "loading"; draft: Draft; controller: AbortController }
  | { state: "failed"; draft: Draft; file?: File; error: Failure["error"] }
  | { state: "judged"; draft: Draft; check: Check };

interface Checks {
  draft: Draft;
  view: View;
  history: Check[];
  /** What the form held unchecked when an example or an earlier check took its place. */
  setAside: Draft[];
}

/** Outlives a visit to another page. Memory only: URLs carry tokens, and browsers write session storage to disk. */
export const useChecks = create<Checks>(() => ({
  draft: EMPTY_DRAFT,
  view: { state: "empty" },
  history: [],
  setAside: [],
}));

export function edit(changes: Partial<Draft>): void {
  useChecks.setState(({ draft }) => ({ draft: { ...draft, ...changes } }));
}

const typedIn = ({ text, method, headers, body }: Draft): string =>
  JSON.stringify([text.trim(), method, headers, body]);

/** Whether all that a draft holds can be had back from the history. */
function isKept(draft: Draft): boolean {
  const kept = [EMPTY_DRAFT, ...useChecks.getState().history.map((check) => check.draft)];
  return kept.some((each) => typedIn(each) === typedIn(draft));
}

/** Ends any check that is under way, so that a slow answer never appears beside text that was entered after it. */
function show(view: View, draft = useChecks.getState().draft): void {
  const { view: last, draft: replaced, setAside } = useChecks.getState();
  if (last.state === "loading") last.controller.abort();
  const unchecked = isKept(replaced) ? setAside : [replaced, ...setAside];
  useChecks.setState({ view, draft, setAside: unchecked.filter((each) => typedIn(each) !== typedIn(draft)) });
}

export async function run(draft: Draft, file?: File): Promise<void> {
  const controller = new AbortController();
  show({ state: "loading", draft, controller }, draft);
  const answer = await (file ? askAboutFile(file, controller.signal) : askAboutDraft(draft, controller.signal));
  if (controller.signal.aborted) return;
  if ("error" in answer) return show({ state: "failed", draft, file, error: answer.error });
  const { history } = useChecks.getState();
  const check = {
    id: history.length,
    draft: file ? EMPTY_DRAFT : draft,
    fileName: file?.name,
    answer: { ...answer, links: worstFirst(answer.links) },
  };
  useChecks.setState({ history: [check, ...history] });
  show({ state: "judged", draft, check });
}

export function runFiles([file, ...others]: File[]): void {
  const { draft } = useChecks.getState();
  if (others.length === 0) return void run(isKept(draft) ? EMPTY_DRAFT : draft, file);
  const error = { code: "several-files", message: "Drop one file at a time here. The Bulk page takes many." };
  show({ state: "failed", draft, error });
}

export function reopen(check: Check): void {
  show({ state: "judged", draft: check.draft, check }, check.draft);
}

export function takeUp(draft: Draft): void {
  show({ state: "empty" }, draft);
}

export function cancel(): void {
  show({ state: "empty" });
}

/** Nothing of the last check stays behind, but in the history. */
export function startOver(text = ""): void {
  show({ state: "empty" }, { ...EMPTY_DRAFT, text });
}

export function clearHistory(): void {
  const { draft } = useChecks.getState();
  // What is still to be checked is no part of the history.
  useChecks.setState({ history: [], setAside: [], draft: isKept(draft) ? EMPTY_DRAFT : draft });
  cancel();
}

/** Whether a draft asks what another did. Fields that are folded away ask nothing. */
export function asksTheSame(a: Draft, b: Draft): boolean {
  const asked = ({ text, showsRequest, method, headers, body }: Draft): string =>
    JSON.stringify([text.trim(), ...(showsRequest ? [method, headers, body] : ["", "", ""])]);
  return asked(a) === asked(b);
}

whenKeyIsEntered(() => {
  const { view, draft } = useChecks.getState();
  if (view.state === "failed" && view.error.code === UNAUTHORIZED) void run(draft, view.file);
});

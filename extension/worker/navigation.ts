import { showWarning } from "./show-warning";
import { markToolbar } from "./toolbar";
import { isStopped, isWebAddress, judgeVisit } from "./visit";

/** `ended` is a navigation that brought no page: a download, an error, or one that was called off. */
export type Stage = "started" | "arrived" | "ended";

interface Step {
  url: string;
  stage: Stage;
}

/** For each tab, the steps that wait for their verdicts. */
const waiting = new Map<number, Step[]>();

/** Nothing here holds a page up: the browser only tells of a navigation, and goes on with it. */
export function follow(stage: Stage, { tabId, frameId, url }: { tabId: number; frameId: number; url: string }): void {
  // A prerendered page has another frame id, until it is shown and arrives again.
  if (frameId !== 0 || !isWebAddress(url)) return;
  const steps = waiting.get(tabId);
  if (steps) return void steps.push({ url, stage });
  waiting.set(tabId, [{ url, stage }]);
  void work(tabId, waiting.get(tabId)!);
}

/** For the pages that were there before the worker could listen, or before the policy changed. */
export async function followOpenTabs(): Promise<void> {
  for (const { id } of await chrome.tabs.query({ discarded: false })) {
    const where = { tabId: id!, frameId: 0 };
    const frame = await chrome.webNavigation.getFrame(where).catch(() => null);
    if (frame) follow("arrived", { ...where, url: frame.url });
  }
}

async function work(tabId: number, steps: Step[]): Promise<void> {
  // A tab may close at any time.
  while (steps.length > 0) await judgeNext(tabId, steps).catch(() => {});
  waiting.delete(tabId);
}

async function judgeNext(tabId: number, steps: Step[]): Promise<void> {
  const step = steps.shift()!;
  const { url, stage } = step;
  const { incognito } = await chrome.tabs.get(tabId);
  const visit = await judgeVisit(url, { id: tabId, incognito });
  if (!isStopped(visit)) return stage === "arrived" ? markToolbar(tabId, visit.outcome) : undefined;

  const hasArrived = (): boolean => [step, ...steps].some((each) => each.stage === "arrived");
  await showWarning(tabId, url, hasArrived);
  // Wherever that page has sent the tab since, the warning has taken its place too.
  steps.length = 0;
}

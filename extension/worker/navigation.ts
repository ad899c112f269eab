import { showWarning } from "./show-warning";
import { markToolbar } from "./toolbar";
import { isStopped, isWebAddress, judgeVisit } from "./visit";

/** A page `moved` when it changed its own address. What `ended` brought no page: a download, or an error. */
export type Stage = "started" | "arrived" | "moved" | "ended";

interface Event {
  tabId: number;
  frameId: number;
  url: string;
  timeStamp: number;
}

interface Step {
  url: string;
  stage: Stage;
  /** It came from a page that had only just arrived. */
  isRedirect: boolean;
}

const REDIRECT_MS = 1000;

/** For each tab, the steps that wait for their verdicts. */
const waiting = new Map<number, Step[]>();
const arrivedAt = new Map<number, number>();

const showsPage = ({ stage }: Step): boolean => stage === "arrived" || stage === "moved";

/** Nothing here holds a page up: the browser only tells of a navigation, and goes on with it. */
export function follow(stage: Stage, { tabId, frameId, url, timeStamp }: Event): void {
  // A prerendered page has another frame id, until it is shown and arrives again.
  if (frameId !== 0 || !isWebAddress(url)) return;
  const step = { url, stage, isRedirect: timeStamp - (arrivedAt.get(tabId) ?? 0) < REDIRECT_MS };
  if (stage === "arrived") arrivedAt.set(tabId, timeStamp);
  if (waiting.has(tabId)) waiting.get(tabId)!.push(step);
  else void work(tabId, [step]);
}

/** For the pages that were there before the worker could listen, or before the policy changed. */
export async function followOpenTabs(): Promise<void> {
  for (const { id } of await chrome.tabs.query({ discarded: false })) {
    const where = { tabId: id!, frameId: 0 };
    const frame = await chrome.webNavigation.getFrame(where).catch(() => null);
    if (frame) follow("moved", { ...where, url: frame.url, timeStamp: Date.now() });
  }
}

async function work(tabId: number, steps: Step[]): Promise<void> {
  waiting.set(tabId, steps);
  // A tab may close at any time.
  while (steps.length > 0) await judgeNext(tabId, steps).catch(() => {});
  waiting.delete(tabId);
}

async function judgeNext(tabId: number, steps: Step[]): Promise<void> {
  const step = steps.shift()!;
  const { incognito } = await chrome.tabs.get(tabId);
  const visit = await judgeVisit(step.url, { id: tabId, incognito });
  if (!isStopped(visit)) return showsPage(step) ? markToolbar(tabId, visit.outcome) : undefined;

  const hasArrived = (): boolean => [step, ...steps].some(showsPage);
  await showWarning(tabId, { url: step.url, isRedirect: step.isRedirect, hasArrived });
  // Wherever that page has sent the tab since, the warning has taken its place too.
  steps.length = 0;
}

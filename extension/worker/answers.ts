import { allow, disallow, listAllowed } from "./allowed-sites";
import { classify } from "./classify";
import { takePickedLink } from "./link-menu";
import { managedPolicy } from "./managed-policy";
import { classifyPaste } from "./paste";
import { isShowingWarning, noteShown } from "./show-warning";
import { stoppedIn, type Tab } from "./tab-memory";
import { markToolbar } from "./toolbar";
import { isWebAddress, judgeVisit, type Visit } from "./visit";

/** Judged anew, since the policy or what the user allows may have changed. */
async function stoppedVisit(tab: Tab): Promise<(Visit & { url: string }) | undefined> {
  const url = await stoppedIn(tab.id);
  if (!url) return undefined;
  const visit = await judgeVisit(url, tab);
  await markToolbar(tab.id, visit.outcome);
  return { ...visit, url };
}

/** All that the extension's own pages may ask. No web page can send the worker a message. */
export const answers = {
  classify,
  classifyPaste,
  disallow,
  listAllowed,
  noteShown,
  stoppedVisit,
  takePickedLink,

  async currentVisit(tab: Tab): Promise<Visit | undefined> {
    const url = (await chrome.webNavigation.getFrame({ tabId: tab.id, frameId: 0 }))?.url ?? "";
    if (isWebAddress(url)) return judgeVisit(url, tab);
    return (await isShowingWarning(tab.id)) ? stoppedVisit(tab) : undefined;
  },

  /** Whether the way is now open. */
  async goOn(url: string, tab: Tab): Promise<boolean> {
    const visit = await judgeVisit(url, tab);
    if (visit.action === "warn") await allow(visit.allowance, tab);
    return visit.action !== "refuse";
  },

  async describePolicy() {
    const { mayGoOn, counts, faults } = await managedPolicy();
    return { mayGoOn, counts, faults };
  },
};

export type Answers = typeof answers;

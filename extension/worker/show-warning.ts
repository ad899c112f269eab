import { rememberStopped } from "./tab-memory";

const WARNING_PAGE = chrome.runtime.getURL("warning.html");
const PATIENCE_MS = 1500;

interface Stop {
  url: string;
  isRedirect: boolean;
  /** Whether the page has got into the tab, which it may do while the warning is on its way. */
  hasArrived(): boolean;
}

const awaited = new Map<number, Stop & { resolve(isShown: boolean): void }>();

export async function isShowingWarning(tabId: number): Promise<boolean> {
  return (await chrome.runtime.getContexts({ tabIds: [tabId], documentUrls: [WARNING_PAGE] })).length > 0;
}

/** The warning page tells that it has come, and learns what stands between it and the last page that the user chose. */
export function noteShown(tabId: number): "stopped page" | "redirector" | undefined {
  const stop = awaited.get(tabId);
  stop?.resolve(true);
  if (stop?.hasArrived()) return "stopped page";
  return stop?.isRedirect ? "redirector" : undefined;
}

/** Resolves once the warning has taken the page's place. */
export async function showWarning(tabId: number, stop: Stop): Promise<void> {
  // With no room left for the address, the warning still comes, and says less.
  const remember = (id: number): Promise<void> => rememberStopped(id, stop.url).catch(() => {});
  await remember(tabId);
  const shown = new Promise<boolean>((resolve) => {
    awaited.set(tabId, { ...stop, resolve });
    setTimeout(resolve, PATIENCE_MS, false);
  }).finally(() => awaited.delete(tabId));
  await chrome.tabs.update(tabId, { url: WARNING_PAGE });
  if ((await shown) || !stop.hasArrived() || (await isShowingWarning(tabId))) return;

  // A page can hold its tab, by starting one navigation after another. Then the tab itself is replaced.
  const { windowId, index, active } = await chrome.tabs.get(tabId);
  const { id } = await chrome.tabs.create({ url: "about:blank", windowId, index, active });
  await remember(id!);
  await Promise.all([chrome.tabs.update(id!, { url: WARNING_PAGE }), chrome.tabs.remove(tabId)]);
}

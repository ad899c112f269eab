import { rememberStopped } from "./tab-memory";

export const WARNING_PAGE = chrome.runtime.getURL("warning.html");
const IS_FIREFOX = WARNING_PAGE.startsWith("moz-");
const PATIENCE_MS = 1500;

const awaited = new Map<number, (isShown: boolean) => void>();

export async function isShowingWarning(tabId: number): Promise<boolean> {
  return (await chrome.runtime.getContexts({ tabIds: [tabId], documentUrls: [WARNING_PAGE] })).length > 0;
}

/** The warning page tells that it has come. */
export function noteShown(tabId: number): void {
  awaited.get(tabId)?.(true);
}

/** Resolves once the warning has taken the place of `url`. `hasArrived` tells whether that page got into the tab. */
export async function showWarning(tabId: number, url: string, hasArrived: () => boolean): Promise<void> {
  // With no room left for the address, the warning still comes, and says less.
  const remember = (id: number): Promise<void> => rememberStopped(id, url).catch(() => {});
  await remember(tabId);
  const shown = new Promise<boolean>((resolve) => {
    awaited.set(tabId, resolve);
    setTimeout(resolve, PATIENCE_MS, false);
  }).finally(() => awaited.delete(tabId));
  await chrome.tabs.update(tabId, { url: WARNING_PAGE, ...(IS_FIREFOX && { loadReplace: hasArrived() }) });
  if ((await shown) || !hasArrived() || (await isShowingWarning(tabId))) return;

  // A page can hold its tab, by starting one navigation after another. Then the tab itself is replaced.
  const { windowId, index, active } = await chrome.tabs.get(tabId);
  const { id } = await chrome.tabs.create({ url: "about:blank", windowId, index, active });
  await remember(id!);
  await Promise.all([chrome.tabs.update(id!, { url: WARNING_PAGE }), chrome.tabs.remove(tabId)]);
}

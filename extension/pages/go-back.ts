import type { Answer } from "./ask";

const IS_CHROMIUM = location.protocol === "chrome-extension:";

/** Skips the page that was stopped, or one that only redirected to it. With nothing before that, the tab closes. */
export async function goBack(tabId: number, between: Answer<"noteShown">): Promise<void> {
  const steps = between ? 2 : 1;
  if (IS_CHROMIUM && between === "stopped page") {
    // As the browser's own button does, this skips however many entries an untouched page has added.
    await chrome.tabs.goBack(tabId).catch(() => close(tabId));
  } else if (history.length > steps) {
    history.go(-steps);
  } else {
    await close(tabId);
  }
}

async function close(tabId: number): Promise<void> {
  if ((await chrome.tabs.query({ currentWindow: true })).length === 1) await chrome.tabs.create({});
  await chrome.tabs.remove(tabId);
}

const IS_FIREFOX = location.protocol === "moz-extension:";

/** Skips the page that was stopped, and one that only redirected to it. With nothing before those, the tab closes. */
export async function goBack(tabId: number, steps: number): Promise<void> {
  if (IS_FIREFOX && history.length > steps) return history.go(-steps);
  try {
    // Chromium's needs no count: as its own button does, it skips every page that nobody touched.
    if (!IS_FIREFOX) return await chrome.tabs.goBack(tabId);
  } catch {
    // There is none.
  }
  if ((await chrome.tabs.query({ currentWindow: true })).length === 1) await chrome.tabs.create({});
  await chrome.tabs.remove(tabId);
}

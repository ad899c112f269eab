/** The link that was picked, until its window asks for it. In that window's address, it would get into the history. */
let picked: string | undefined;

export function addLinkMenu(): void {
  chrome.contextMenus.create(
    { id: "check-link", title: "Check this link without opening it", contexts: ["link"] },
    // The browser may have kept the item. Reading the error keeps it out of the log.
    () => void chrome.runtime.lastError,
  );
}

export async function openLinkCheck(
  { linkUrl }: chrome.contextMenus.OnClickData,
  tab?: chrome.tabs.Tab,
): Promise<void> {
  picked = linkUrl;
  const url = chrome.runtime.getURL("popup.html#link");
  await chrome.windows.create({ url, type: "popup", width: 500, height: 640, incognito: tab?.incognito });
}

export function takePickedLink(): string | undefined {
  const link = picked;
  picked = undefined;
  return link;
}

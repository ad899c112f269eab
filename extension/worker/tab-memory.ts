// What is kept of a tab while it is open. It outlasts the worker's sleep, and is never written to disk.
import { delMany, entries, setMany } from "idb-keyval";

export interface Tab {
  id: number;
  incognito: boolean;
}

export interface Area {
  get(): Promise<Record<string, unknown>>;
  set(items: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
}

/** Chromium's private worker ends before it hears of its last tab's closing. Its database ends with it. */
export const tabMemory: Area = chrome.extension.inIncognitoContext
  ? {
      get: async () => Object.fromEntries(await entries()),
      set: (items) => setMany(Object.entries(items)),
      remove: (keys) => delMany(keys),
    }
  : chrome.storage.session;

export const prefixOf = (tabId: number): string => `tab:${tabId}:`;

/** Where a tab was going when it was warned. The warning's own address, which gets into the history, says nothing. */
export function rememberStopped(tabId: number, url: string): Promise<void> {
  return tabMemory.set({ [`${prefixOf(tabId)}stopped`]: url });
}

export async function stoppedIn(tabId: number): Promise<string | undefined> {
  return (await tabMemory.get())[`${prefixOf(tabId)}stopped`] as string | undefined;
}

export async function forgetTab(tabId: number): Promise<void> {
  const keys = Object.keys(await tabMemory.get());
  await tabMemory.remove(keys.filter((key) => key.startsWith(prefixOf(tabId))));
}

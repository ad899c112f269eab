import { create } from "zustand";

const STORAGE_NAME = "threat-sentinel-key";
export const UNAUTHORIZED = "unauthorized";

/** The key lasts as long as the tab. Where the browser forbids storage, it lasts until the page is loaded again. */
function withStorage<T>(work: (storage: Storage) => T): T | null {
  try {
    return work(window.sessionStorage);
  } catch {
    return null;
  }
}

/** Undefined in the page that the server draws, since it cannot know. */
const useKey = create<string | null | undefined>(() => undefined);
useKey.setState(withStorage((storage) => storage.getItem(STORAGE_NAME)));

export function setKey(key: string | null): void {
  withStorage((storage) => (key ? storage.setItem(STORAGE_NAME, key) : storage.removeItem(STORAGE_NAME)));
  useKey.setState(key);
}

export function useLacksKey(): boolean {
  return useKey() === null;
}

/** For work that the server refused, to try again. */
export function whenKeyIsEntered(retry: () => void): void {
  useKey.subscribe((key) => key && retry());
}

/** Calls the API with the key. One that the server refuses is forgotten, so that the page asks again. */
export async function callApi(path: string, init: RequestInit, offered = useKey.getState()): Promise<Response> {
  const headers = new Headers(init.headers);
  if (offered) headers.set("Authorization", `Bearer ${offered}`);
  const reply = await fetch(path, { ...init, headers });
  if (reply.status !== 401) return reply;
  setKey(null);
  const message = "This server needs its API key. Enter it at the top of the page.";
  return Response.json({ error: { code: UNAUTHORIZED, message } }, { status: 401 });
}

import { useSyncExternalStore } from "react";

const STORAGE_NAME = "threat-sentinel-key";
const listeners = new Set<() => void>();
let key: string | null | undefined;

/** The key lasts as long as the tab. Where the browser forbids storage, it lasts until the page is loaded again. */
function withStorage<T>(work: (storage: Storage) => T): T | null {
  try {
    return work(sessionStorage);
  } catch {
    return null;
  }
}

function currentKey(): string | null {
  if (key === undefined) key = withStorage((storage) => storage.getItem(STORAGE_NAME));
  return key;
}

export function setKey(value: string | null): void {
  key = value;
  withStorage((storage) => (value ? storage.setItem(STORAGE_NAME, value) : storage.removeItem(STORAGE_NAME)));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useLacksKey(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => currentKey() === null,
    () => false,
  );
}

/** Calls the API with the key. One that the server refuses is forgotten, so that the page asks again. */
export async function callApi(path: string, init: RequestInit, offered = currentKey()): Promise<Response> {
  const headers = new Headers(init.headers);
  if (offered) headers.set("Authorization", `Bearer ${offered}`);
  const reply = await fetch(path, { ...init, headers });
  if (reply.status !== 401) return reply;
  setKey(null);
  const message = "This server needs its API key. Enter it at the top of the page, and try again.";
  return Response.json({ error: { code: "unauthorized", message } }, { status: 401 });
}

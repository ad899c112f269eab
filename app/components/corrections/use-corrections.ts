import { type MouseEvent, useMemo, useState, useSyncExternalStore } from "react";
import { readStored, type Stored } from "./correction";

const KEY = "sentinel-corrections";

function subscribe(onChange: () => void): () => void {
  window.addEventListener("storage", onChange);
  return () => window.removeEventListener("storage", onChange);
}

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // A browser that blocks site data throws here.
    return null;
  }
}

interface Corrections extends Stored {
  save(changes: Partial<Stored>): void;
  /** Whether the browser refused the last change. */
  refused: boolean;
}

/** The corrections in this browser's local storage, kept in step across tabs. They never reach the server. */
export function useCorrections(): Corrections {
  const text = useSyncExternalStore(subscribe, stored, () => null);
  const all = useMemo(() => readStored(text), [text]);
  const [refused, setRefused] = useState(false);

  function save(changes: Partial<Stored>): void {
    const next = Object.values({ ...all, ...changes }).flat();
    try {
      if (next.length) localStorage.setItem(KEY, JSON.stringify(next));
      else localStorage.removeItem(KEY);
      setRefused(false);
    } catch {
      setRefused(true);
    }
    // The browser tells only the other tabs.
    window.dispatchEvent(new Event("storage"));
  }

  return { ...all, save, refused };
}

/** The second click of a double click would land on whatever took the first one's place. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest("button")) event.stopPropagation();
}

import { useMemo, useState, useSyncExternalStore } from "react";
import type { Correction } from "./correction";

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

interface Corrections {
  corrections: Correction[];
  save(corrections: Correction[]): void;
  /** Whether the browser refused the last change. */
  refused: boolean;
}

/** The corrections in this browser's local storage, kept in step across tabs. They never reach the server. */
export function useCorrections(): Corrections {
  const text = useSyncExternalStore(subscribe, stored, () => null);
  const corrections = useMemo((): Correction[] => JSON.parse(text ?? "[]"), [text]);
  const [refused, setRefused] = useState(false);

  function save(next: Correction[]): void {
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

  return { corrections, save, refused };
}

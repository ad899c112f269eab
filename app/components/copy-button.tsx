"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

const CONFIRMED_MS = 4000;

interface Props {
  /** For screen readers, where the visible text does not say what is copied. */
  label?: string;
  /** The text, and what to call it once it is copied. */
  copy: () => { text: string; name: string };
  children: ReactNode;
}

export function CopyButton({ label, copy, children }: Props): ReactNode {
  const [copied, setCopied] = useState("");
  const [isRefused, setRefused] = useState(false);

  useEffect(() => {
    const timer = setTimeout(() => setCopied(""), CONFIRMED_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function write(): Promise<void> {
    const { text, name } = copy();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(name);
      setRefused(false);
    } catch {
      setRefused(true);
    }
  }

  return (
    <>
      <button type="button" onClick={write} aria-label={label} className="button">
        {copied ? <Check className="size-4 text-benign" /> : <Copy className="size-4" />}
        {children}
      </button>
      <p aria-live="polite" className={isRefused ? "order-last w-full text-sm" : "sr-only"}>
        {isRefused && "The browser would not copy. It does so only over HTTPS or from this computer."}
        {copied && `Copied ${copied}`}
      </p>
    </>
  );
}

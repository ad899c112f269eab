import type { ReactNode } from "react";

/** A box for hostile text of any length. It scrolls, so it takes keyboard focus. */
export function Excerpt({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      translate="no"
      className="max-h-48 overflow-y-auto rounded-lg bg-sunken px-3.5 py-2.5 font-mono text-sm leading-7 break-all whitespace-pre-wrap"
    >
      <bdo dir="ltr">{children}</bdo>
    </div>
  );
}

import type { ReactNode } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="min-w-0 space-y-3 p-4 sm:px-6 sm:py-5">
      <h3 className="section-title">{title}</h3>
      {children}
    </section>
  );
}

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

import type { ReactNode } from "react";

export function Instructions(): ReactNode {
  return (
    <section className="space-y-2.5">
      <h2 className="section-title">How to use</h2>
      <ol className="list-decimal space-y-1.5 pl-4.5 text-sm text-muted">
        <li>Paste a link, even a defanged or wrapped one, or a path from a log.</li>
        <li>Press Enter. Only the text is read: the link is never opened.</li>
        <li>Read the verdict, and the marked text that led to it.</li>
      </ol>
    </section>
  );
}

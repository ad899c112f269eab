import type { ReactNode } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="min-w-0 space-y-3 p-4 sm:px-6 sm:py-5">
      <h3 className="section-title">{title}</h3>
      {children}
    </section>
  );
}

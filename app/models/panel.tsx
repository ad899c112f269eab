import type { ReactNode } from "react";

export function Panel({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  return (
    <div className="card min-w-0 space-y-3 p-4 sm:p-5">
      <div className="space-y-1">
        <h3 className="section-title">{title}</h3>
        {note && <p className="text-xs leading-5 text-muted">{note}</p>}
      </div>
      {children}
    </div>
  );
}

export function Prose({ children }: { children: ReactNode }): ReactNode {
  return <p className="max-w-3xl text-sm leading-6 text-muted">{children}</p>;
}

/** On a phone a wide table scrolls sideways, so the keyboard must be able to reach it. */
export function WideTable({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="card overflow-x-auto">
      <table className="w-full text-right text-sm tabular-nums [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2 sm:[&_:is(td,th)]:px-4">
        {children}
      </table>
    </div>
  );
}

import type { ReactNode } from "react";
import { EXAMPLES } from "./examples";

export function ExampleList({ onPick }: { onPick: (url: string) => void }): ReactNode {
  return Object.entries(EXAMPLES).map(([group, examples]) => (
    <section key={group} className="space-y-2.5">
      <h2 className="section-title">{group} examples</h2>
      <ul className="flex flex-wrap gap-1.5">
        {examples.map(({ label, url }) => (
          <li key={label}>
            <button type="button" onClick={() => onPick(url)} className="button px-2.5 text-[0.8125rem]">
              {label}
            </button>
          </li>
        ))}
      </ul>
    </section>
  ));
}

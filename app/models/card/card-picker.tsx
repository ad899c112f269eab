"use client";

import { type ReactNode, useId, useState } from "react";
import type { Report } from "@/lib/host/bundle-files";
import { CardView } from "./card-view";

export function CardPicker({ legend, reports }: { legend: string; reports: Report[] }): ReactNode {
  const name = useId();
  const [picked, setPicked] = useState<string>();
  const shown = reports.find(({ id }) => id === picked) ?? reports[0];
  return (
    <>
      <fieldset aria-label={legend} className="flex min-w-0 flex-wrap gap-2">
        {reports.map(({ id }) => (
          <label
            key={id}
            className="button relative cursor-pointer wrap-anywhere outline-offset-2 outline-accent has-checked:border-accent has-checked:bg-accent-tint has-checked:text-accent has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={name}
              checked={id === shown.id}
              onChange={() => setPicked(id)}
              className="sr-only"
            />
            {id}
          </label>
        ))}
      </fieldset>
      <CardView key={shown.id} card={shown.card} />
    </>
  );
}

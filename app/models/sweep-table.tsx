import type { ReactNode } from "react";
import type { Report } from "@/lib/host/bundle-files";
import { percent } from "./figures";
import { Prose, WideTable } from "./panel";

export function SweepTable({ reports }: { reports: Report[] }): ReactNode {
  const ranked = reports.toSorted((a, b) => b.card.metrics.validation.rocAuc - a.card.metrics.validation.rocAuc);
  const { name, data, settings = {}, notes = [] } = ranked[0].card;
  const varied = Object.keys(settings).filter((key) =>
    ranked.some(({ card }) => card.settings?.[key] !== settings[key]),
  );
  return (
    <>
      <Prose>
        {ranked.length} runs of {name} on {data.length === 1 ? data[0].file : `${data.length} files`}, ranked by ROC-AUC
        on the validation rows. {notes.join(" ")}
      </Prose>
      <WideTable label={`Ranking of ${name} runs`}>
        <thead className="text-xs text-muted *:*:font-medium">
          <tr>
            <th className="text-left">Rank</th>
            {varied.map((key) => (
              <th key={key} className="font-mono">
                {key}
              </th>
            ))}
            <th>Validation ROC-AUC</th>
            <th>Validation F1</th>
            <th>Best epoch</th>
          </tr>
        </thead>
        <tbody>
          {ranked.map(({ id, card }, index) => (
            <tr key={id} className="border-t first:bg-accent-tint">
              <th scope="row" className="text-left font-medium">
                {index + 1}
              </th>
              {varied.map((key) => (
                <td key={key}>{card.settings?.[key]}</td>
              ))}
              <td className="font-semibold">{card.metrics.validation.rocAuc.toFixed(4)}</td>
              <td>{percent(card.metrics.validation.f1)}</td>
              <td>{card.bestEpoch}</td>
            </tr>
          ))}
        </tbody>
      </WideTable>
    </>
  );
}

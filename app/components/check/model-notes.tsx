import type { ReactNode } from "react";
import type { Classifier } from "@/lib/core";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

function Day({ date }: { date: string }): ReactNode {
  return <time dateTime={date}>{DAY.format(new Date(date))}</time>;
}

export function ModelNotes({ models }: Pick<Classifier, "models">): ReactNode {
  return (
    <dl className="grid gap-x-8 gap-y-2 px-4 text-xs leading-5 text-muted sm:grid-cols-3 sm:px-6">
      {Object.entries(models).map(([detector, { name, version, trainedAt, newestThreat }]) => (
        <div key={detector}>
          <dt className="font-medium text-ink">{name}</dt>
          <dd>
            {newestThreat && (
              <>
                Learned from threats up to <Day date={newestThreat} />.{" "}
              </>
            )}
            Version {version}
            {trainedAt && (
              <>
                , trained <Day date={trainedAt} />
              </>
            )}
            .
          </dd>
        </div>
      ))}
    </dl>
  );
}

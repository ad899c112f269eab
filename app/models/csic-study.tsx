import type { ReactNode } from "react";
import type { Report } from "@/lib/engine/bundle";
import { Comparison, UnseenNote } from "./comparison";
import { Prose } from "./panel";

export function CsicStudy({ reports }: { reports: Report[] }): ReactNode {
  const inPublishedOrder = reports.toSorted((a, b) => (b.card.published?.f1 ?? 0) - (a.card.published?.f1 ?? 0));
  return (
    <>
      <Prose>
        Four published networks tell attacks on one web shop from its normal traffic, by the first 200 characters of a
        request. The last model is this project’s own, and reads the whole request, method included.
      </Prose>
      <UnseenNote />
      <Comparison label="Results on CSIC 2010" reports={inPublishedOrder} />
    </>
  );
}

import type { ReactNode } from "react";
import type { Report } from "@/lib/host/bundle-files";
import { CharacterMap } from "./charts/character-map";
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

export function ArticleStudy({ reports }: { reports: Report[] }): ReactNode {
  const map = reports.find(({ card }) => card.characterMap)?.card.characterMap;
  return (
    <>
      <Prose>
        The three classifiers of “Featureless Deep Learning for Detection of Malicious URLs”, trained on links from
        2017. They start from CBOW character vectors, or from random ones where the name says so.{" "}
        <b className="font-medium text-ink">Later data</b> is today’s links, and shows how such a model ages. The
        article prints no figures: the published ones are a third party’s, on the article’s larger data set. Unseen
        strings are the held-out rows that do not repeat a training row.
      </Prose>
      <Comparison label="Results of the 2017 article’s models" reports={reports} />
      {map && <CharacterMap points={map} />}
    </>
  );
}

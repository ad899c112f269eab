import type { ReactNode } from "react";
import type { Report } from "@/lib/engine/bundle";
import { CharacterMap } from "./charts/character-map";
import { Comparison } from "./comparison";
import { Prose } from "./panel";

export function ArticleStudy({ reports }: { reports: Report[] }): ReactNode {
  const map = reports.find(({ card }) => card.characterMap)?.card.characterMap;
  return (
    <>
      <Prose>
        The three classifiers of “Featureless Deep Learning for Detection of Malicious URLs”, trained on links from
        2017. They start from CBOW character vectors, or from random ones where the name says so.{" "}
        <b className="font-medium text-ink">Later data</b> is today’s links, and shows how such a model ages. The
        article prints no figures: the published ones are a third party’s, on the article’s larger data set. Unseen
        strings are the test rows that do not repeat a training row.
      </Prose>
      <Comparison label="Results of the 2017 article’s models" reports={reports} />
      {map && <CharacterMap points={map} />}
    </>
  );
}

import { join } from "node:path";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ChapterPage } from "@/app/components/shell/chapter-page";
import { getService } from "@/lib/api/service";
import { readReports } from "@/lib/host/bundle-files";
import { CardPicker } from "./card/card-picker";
import { readMeasured } from "./measured/report";
import { TestSets } from "./measured/test-sets";
import { OwnRuns } from "./own-runs";
import { ArticleStudy, CsicStudy } from "./studies";
import { SweepTable } from "./sweep-table";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage(): Promise<ReactNode> {
  const { pool, reportsFolder } = getService();
  const detectors = [
    { id: "Link detector", card: pool.cards.link },
    { id: "Request detector", card: pool.cards.request },
  ];
  const [csic, article, sweep] = await Promise.all(
    ["csic2010", "article", "sweep"].map((folder) => readReports(join(reportsFolder, folder))),
  );
  const measured = await readMeasured(reportsFolder);
  const inUse = {
    link: detectors[0].card.version,
    request: detectors[1].card.version,
    message: pool.models.message.version,
  };
  const chapters = [
    { id: "tests", title: "On the test sets", content: <TestSets measured={measured} inUse={inUse} /> },
    {
      id: "detectors",
      title: "Training of the detectors in use",
      content: <CardPicker legend="Detector" reports={detectors} />,
    },
    { id: "csic", title: "CSIC 2010", content: csic.length > 0 && <CsicStudy reports={csic} /> },
    { id: "article", title: "The 2017 article", content: article.length > 0 && <ArticleStudy reports={article} /> },
    { id: "sweep", title: "A sweep", content: sweep.length > 0 && <SweepTable reports={sweep} /> },
    { id: "own", title: "Your own runs", content: <OwnRuns /> },
  ].filter(({ content }) => content);

  return (
    <ChapterPage
      title="How good are the models?"
      intro="Go by the test sets. The chapters after them draw what each training run recorded."
      chapters={chapters}
    >
      {chapters.map(({ id, title, content }) => (
        <section key={id} id={id} aria-labelledby={`${id}-title`} className="@container scroll-mt-4 space-y-4">
          <h2 id={`${id}-title`} className="text-xl font-semibold tracking-tight">
            {title}
          </h2>
          {content}
        </section>
      ))}
    </ChapterPage>
  );
}

import { join } from "node:path";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CorrectionList } from "@/app/components/corrections/correction-list";
import { readCard, readReports } from "@/lib/engine/read-cards";
import { readSettings } from "@/lib/settings";
import { SHIPPED_MODELS } from "@/lib/verdict/classifier";
import { ArticleStudy } from "./article-study";
import { CardPicker } from "./card/card-picker";
import { CsicStudy } from "./csic-study";
import { OwnRuns } from "./own-runs";
import { SweepTable } from "./sweep-table";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage(): Promise<ReactNode> {
  const { linkModel = join(SHIPPED_MODELS, "link"), requestModel = join(SHIPPED_MODELS, "request") } = readSettings();
  const detectors = [
    { id: "Link detector", card: await readCard(join(linkModel, "card.json")) },
    { id: "Request detector", card: await readCard(join(requestModel, "card.json")) },
  ];
  const [csic, article, sweep] = await Promise.all(
    ["csic2010", "article", "sweep"].map((folder) => readReports(join(SHIPPED_MODELS, "reports", folder))),
  );
  const chapters = [
    { id: "detectors", title: "Detectors in use", content: <CardPicker legend="Detector" reports={detectors} /> },
    { id: "csic", title: "CSIC 2010", content: csic.length > 0 && <CsicStudy reports={csic} /> },
    { id: "article", title: "The 2017 article", content: article.length > 0 && <ArticleStudy reports={article} /> },
    { id: "sweep", title: "A sweep", content: sweep.length > 0 && <SweepTable reports={sweep} /> },
    { id: "own", title: "Your own runs", content: <OwnRuns /> },
    { id: "corrections", title: "Your corrections", content: <CorrectionList /> },
  ].filter(({ content }) => content);

  return (
    <div className="flex-1 lg:grid lg:grid-cols-[15rem_minmax(0,1fr)]">
      <aside aria-labelledby="title" className="border-b bg-surface lg:border-r lg:border-b-0">
        <div className="space-y-3 p-4 sm:p-6 lg:sticky lg:top-0">
          <h1 id="title" className="text-lg font-semibold tracking-tight">
            How good are the models?
          </h1>
          <p className="text-sm leading-6 text-muted">Every figure here comes from the card that its run recorded.</p>
          <nav aria-label="On this page" className="-mx-2 flex flex-wrap gap-1 lg:flex-col">
            {chapters.map(({ id, title }) => (
              <a key={id} href={`#${id}`} className="rounded-lg px-2 py-1.5 text-sm font-medium text-accent hover:bg-sunken">
                {title}
              </a>
            ))}
          </nav>
        </div>
      </aside>
      <main className="mx-auto w-full max-w-6xl space-y-10 p-4 sm:p-6">
        {chapters.map(({ id, title, content }) => (
          <section key={id} id={id} aria-labelledby={`${id}-title`} className="@container scroll-mt-4 space-y-4">
            <h2 id={`${id}-title`} className="text-xl font-semibold tracking-tight">
              {title}
            </h2>
            {content}
          </section>
        ))}
      </main>
    </div>
  );
}

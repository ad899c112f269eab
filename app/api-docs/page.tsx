import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ChapterPage } from "@/app/components/shell/chapter-page";
import { getService } from "@/lib/api/service";
import { OPERATIONS, SCHEMAS } from "./document";
import { Fields } from "./fields";
import { OperationCard } from "./operation-card";

export const metadata: Metadata = { title: "API" };

export default function ApiPage(): ReactNode {
  const hasKey = getService().settings.apiKey !== undefined;
  const chapters = OPERATIONS.map(({ operationId, path }) => ({ id: operationId, title: path }));
  const intro = (
    <>
      Drawn from this server&apos;s{" "}
      <a href="/api/openapi.json" target="_blank" className="link">
        OpenAPI 3.1 document
      </a>
      .
    </>
  );
  return (
    <ChapterPage title="HTTP API" intro={intro} chapters={[...chapters, { id: "schemas", title: "Schemas" }]}>
      {OPERATIONS.map((operation) => (
        <OperationCard key={operation.operationId} operation={operation} hasKey={hasKey} />
      ))}
      <section id="schemas" className="scroll-mt-4 space-y-4">
        <h2 className="text-xl font-semibold tracking-tight">Schemas</h2>
        {Object.entries(SCHEMAS)
          .filter(([name]) => !name.endsWith("Request"))
          .map(([name, schema]) => (
            <div key={name} id={name} className="card scroll-mt-4 space-y-1 p-4 sm:px-6">
              <h3 className="font-mono font-semibold">{name}</h3>
              <Fields schema={schema} />
            </div>
          ))}
      </section>
    </ChapterPage>
  );
}

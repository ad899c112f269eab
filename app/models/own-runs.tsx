"use client";

import { FolderOpen, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import * as z from "zod";
import { create } from "zustand";
import { FileInput } from "@/app/components/inputs";
import { UserText } from "@/app/components/result/user-text";
import type { Report } from "@/lib/host/bundle-files";
import { CardPicker } from "./card/card-picker";
import { MetricsTable } from "./metrics-table";
import { Prose } from "./panel";
import { SweepTable } from "./sweep-table";

const MAX_BYTES = 2 ** 21;

// Otherwise zod tries `new Function`, which the Content-Security-Policy forbids.
z.config({ jitless: true });

export async function readOwnCard(file: File): Promise<Report> {
  const refusal = `${file.name} is not a model card. Choose the card.json of a bundle, or a recorded report.`;
  if (file.size > MAX_BYTES) throw new Error(refusal);
  const { cardSchema } = await import("@/lib/core/engine/card");
  try {
    const card = cardSchema.parse(JSON.parse(await file.text()));
    return { id: card.version, card };
  } catch (cause) {
    throw new Error(refusal, { cause });
  }
}

/** Runs of one recipe on the same data can be ranked. */
function isSweep(reports: Report[]): boolean {
  return new Set(reports.map(({ card }) => JSON.stringify([card.recipe, card.data, card.seed]))).size === 1;
}

/** They stay open over a visit to another page. */
const useOpenCards = create<Report[]>(() => []);

export function OwnRuns(): ReactNode {
  const reports = useOpenCards();
  const [errors, setErrors] = useState<string[]>([]);

  // Adds to those that are open, since each bundle's card lies in a folder of its own.
  async function open(files: File[]): Promise<void> {
    const read = await Promise.allSettled(files.map(readOwnCard));
    const opened = read.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
    setErrors(read.flatMap((outcome) => (outcome.status === "rejected" ? outcome.reason.message : [])));
    useOpenCards.setState(
      (known) => [...new Map([...known, ...opened].map((report) => [report.id, report])).values()],
      true,
    );
  }

  return (
    <>
      <Prose>
        Open the <code>card.json</code> of a bundle that you trained, or several to compare them. They are read in this
        browser, and not uploaded.
      </Prose>
      <div className="flex flex-wrap gap-2">
        <FileInput multiple accept=".json" onFiles={open} className="button">
          <FolderOpen className="size-4" />
          Open cards
        </FileInput>
        {reports.length > 0 && (
          <button type="button" className="button" onClick={() => useOpenCards.setState([], true)}>
            <X className="size-4" />
            Close all
          </button>
        )}
      </div>
      {errors.length > 0 && (
        <p role="alert" className="text-sm wrap-anywhere text-malicious">
          <UserText text={errors.join(" ")} />
        </p>
      )}
      {reports.length > 1 &&
        (isSweep(reports) ? (
          <SweepTable reports={reports} />
        ) : (
          <MetricsTable label="Results of your runs" reports={reports} />
        ))}
      {reports.length > 0 && <CardPicker legend="Run" reports={reports} />}
    </>
  );
}

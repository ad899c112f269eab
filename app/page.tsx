import type { ReactNode } from "react";
import { getClassifier } from "@/lib/api/classifier";
import { Checker } from "./components/check/checker";
import { ModelNotes } from "./components/check/model-notes";

export default async function CheckPage(): Promise<ReactNode> {
  const { models } = await getClassifier();
  return <Checker modelNotes={<ModelNotes models={models} />} />;
}

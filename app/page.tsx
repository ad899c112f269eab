import type { ReactNode } from "react";
import { getService } from "@/lib/api/service";
import { Checker } from "./components/check/checker";
import { ModelNotes } from "./components/check/model-notes";

export default function CheckPage(): ReactNode {
  const { models } = getService().pool;
  return <Checker modelNotes={<ModelNotes models={models} />} />;
}

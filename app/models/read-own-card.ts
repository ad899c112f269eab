import { z } from "zod";
import type { Report } from "@/lib/engine/bundle";

const MAX_BYTES = 2 ** 21;

// Otherwise zod tries `new Function`, which the Content-Security-Policy forbids.
z.config({ jitless: true });

export async function readOwnCard(file: File): Promise<Report> {
  const refusal = `${file.name} is not a model card. Choose the card.json of a bundle, or a recorded report.`;
  if (file.size > MAX_BYTES) throw new Error(refusal);
  const { cardSchema } = await import("@/lib/engine/card");
  try {
    const card = cardSchema.parse(JSON.parse(await file.text()));
    return { id: card.version, card };
  } catch (cause) {
    throw new Error(refusal, { cause });
  }
}

import type { Failure } from "../verdict/result";
import { getClassifier } from "./classifier";
import { ApiError, errorReply } from "./errors";
import { readJson } from "./read-json";
import { batchSchema, classifySchema, itemSchema } from "./schemas";

export const MAX_BATCH_ITEMS = 1000;

export async function classifyOne(request: Request): Promise<Response> {
  const { explain, ...submission } = await readJson(request, classifySchema);
  const classifier = await getClassifier();
  const [outcome] = await classifier.classify([submission], { explain });
  return "error" in outcome ? errorReply(statusOf(outcome), outcome.error) : Response.json(outcome);
}

export async function classifyBatch(request: Request): Promise<Response> {
  const { items, explain } = await readJson(request, batchSchema);
  if (items.length > MAX_BATCH_ITEMS) {
    throw new ApiError(413, "too-many-items", `A batch takes up to ${MAX_BATCH_ITEMS} items, not ${items.length}.`);
  }
  const parsed = items.map((item) => itemSchema.safeParse(item));
  const submissions = parsed.flatMap((item) => (item.success ? [item.data] : []));
  const classifier = await getClassifier();
  const outcomes = await classifier.classify(submissions, { explain });
  const results = parsed.map((item) =>
    item.success ? outcomes.shift() : { error: { code: "invalid-item", message: item.error.issues[0].message } },
  );
  return Response.json({ results });
}

function statusOf({ error }: Failure): number {
  return error.code === "url-too-long" || error.code === "body-too-long" ? 413 : 400;
}

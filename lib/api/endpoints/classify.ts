import { alongside } from "../../core/alongside";
import { ApiError } from "../errors";
import { bearerKey, rateLimit } from "../guards";
import { MAX_BATCH_ITEMS } from "../limits";
import { readJson } from "../read-json";
import { record } from "../record";
import type { Endpoint } from "../route";
import { batchSchema, classifySchema, itemSchema } from "../schemas/requests";

export const classifyOne: Endpoint = {
  method: "POST",
  guards: [rateLimit, bearerKey],
  async handle(request, service, call) {
    const { explain, ...submission } = await readJson(request, service, call, classifySchema);
    const terms = { explain, caller: call.client, signal: request.signal };
    const [outcome] = await service.pool.classify([submission], terms);
    record(service, "classify", [outcome]);
    if (!("error" in outcome)) return Response.json(outcome);
    const { code, message } = outcome.error;
    throw new ApiError(code.endsWith("-too-long") ? 413 : 400, code, message);
  },
};

export const classifyBatch: Endpoint = {
  method: "POST",
  guards: [rateLimit, bearerKey],
  async handle(request, service, call) {
    const { items, explain } = await readJson(request, service, call, batchSchema);
    if (items.length > MAX_BATCH_ITEMS) {
      throw new ApiError(413, "too-many-items", `A batch takes up to ${MAX_BATCH_ITEMS} items, not ${items.length}.`);
    }
    const parsed = items.map((item) => itemSchema.safeParse(item));
    const outcomes = await alongside(
      parsed,
      (item) => (item.success ? [item.data] : []),
      (submissions) => service.pool.classify(submissions, { explain, caller: call.client, signal: request.signal }),
    );
    const results = parsed.map((item, index) =>
      item.success ? outcomes[index][0] : { error: { code: "invalid-item", message: item.error.issues[0].message } },
    );
    record(service, "batch", results);
    return Response.json({ results });
  },
};

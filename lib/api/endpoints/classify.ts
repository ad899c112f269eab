import { alongside } from "../../core/alongside";
import type { Endpoint } from "../endpoint";
import { ApiError, replyOrRefusal } from "../errors";
import { MAX_BATCH_ITEMS } from "../limits";
import { EXAMPLE_URL, jsonBody, jsonReply } from "../openapi";
import { readJson } from "../read-json";
import { record } from "../record";
import { batchReplySchema, resultSchema } from "../schemas/replies";
import { batchSchema, classifySchema, goodBatchSchema, itemSchema } from "../schemas/requests";

export const classify: Endpoint = {
  path: "/api/classify",
  method: "POST",
  access: "client",
  openApi: {
    operationId: "classify",
    summary: "Judge one URL, path or request",
    request: jsonBody(classifySchema, { url: "https://example.com/get?file=../../etc/passwd", explain: true }),
    responses: { 200: jsonReply("The result.", resultSchema) },
  },
  async handle(request, service, call) {
    const { explain, ...submission } = await readJson(request, service, call, classifySchema);
    const options = { explain, caller: call.client, signal: request.signal };
    const [outcome] = await service.pool.classifyToJson([submission], options);
    record(service, call, [outcome]);
    return replyOrRefusal(outcome);
  },
};

export const classifyBatch: Endpoint = {
  path: "/api/classify/batch",
  method: "POST",
  access: "client",
  openApi: {
    operationId: "classifyBatch",
    summary: "Judge many, in order",
    request: jsonBody(goodBatchSchema, { items: [EXAMPLE_URL, { url: "/login", method: "POST", body: "user=ann" }] }),
    responses: { 200: jsonReply("A result for each item, or its error.", batchReplySchema) },
  },
  async handle(request, service, call) {
    const { items, explain } = await readJson(request, service, call, batchSchema);
    if (items.length > MAX_BATCH_ITEMS) {
      throw new ApiError(413, "too-many-items", `A batch takes up to ${MAX_BATCH_ITEMS} items, not ${items.length}.`);
    }
    const parsed = items.map((item) => itemSchema.safeParse(item));
    const outcomes = await alongside(
      parsed,
      (item) => (item.success ? [item.data] : []),
      (submissions) =>
        service.pool.classifyToJson(submissions, { explain, caller: call.client, signal: request.signal }),
    );
    const results = parsed.map((item, index) =>
      item.success
        ? outcomes[index][0]
        : JSON.stringify({ error: { code: "invalid-item", message: item.error.issues[0].message } }),
    );
    record(service, call, results);
    return replyOrRefusal(`{"results":[${results.join()}]}`);
  },
};

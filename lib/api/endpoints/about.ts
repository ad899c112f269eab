import type { Endpoint } from "../endpoint";
import { ageOf } from "../metrics";
import { jsonReply, textReply } from "../openapi";
import { healthSchema } from "../schemas/replies";

export const health: Endpoint = {
  path: "/api/health",
  method: "GET",
  access: "open",
  isQuiet: true,
  openApi: {
    operationId: "health",
    summary: "Name the loaded models",
    responses: { 200: jsonReply("The server is ready.", healthSchema) },
  },
  async handle(_, { pool: { models, device, policy, faults: ofModels } }) {
    const { feeds = [], fault } = policy?.data ?? {};
    const faults = { ...ofModels, ...(fault && { policy: fault }) };
    const hasFaults = Object.keys(faults).length > 0;
    return Response.json({
      status: hasFaults || feeds.some(({ error }) => error) ? "degraded" : "ok",
      models,
      device,
      ...(hasFaults && { faults }),
      ...(feeds.length > 0 && { feeds: feeds.map((feed) => ({ ...feed, ageSeconds: ageOf(feed) })) }),
    });
  },
};

export const metrics: Endpoint = {
  path: "/metrics",
  method: "GET",
  access: "operator",
  isQuiet: true,
  openApi: {
    operationId: "metrics",
    summary: "Read the Prometheus metrics",
    responses: { 200: textReply("In Prometheus's text format.", "text/plain") },
  },
  handle: async (_, { metrics: { registry } }) =>
    new Response(await registry.metrics(), { headers: { "Content-Type": registry.contentType } }),
};

import type { Endpoint } from "../endpoint";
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
  handle: async (_, { pool: { models, device, faults } }) =>
    Response.json({ status: "ok", models, device, ...(Object.keys(faults).length > 0 && { status: "degraded", faults }) }),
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

import { bearerKey } from "../guards";
import { openApiDocument } from "../openapi";
import type { Endpoint } from "../route";

export const health: Endpoint = {
  method: "GET",
  guards: [],
  handle: async (_, { pool: { models, device } }) => Response.json({ status: "ok", models, device }),
};

export const metrics: Endpoint = {
  method: "GET",
  guards: [bearerKey],
  handle: async (_, { metrics: { registry } }) =>
    new Response(await registry.metrics(), { headers: { "Content-Type": registry.contentType } }),
};

export const openApi: Endpoint = { method: "GET", guards: [], handle: async () => Response.json(openApiDocument) };

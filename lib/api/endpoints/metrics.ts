import { bearerKey } from "../guards";
import type { Endpoint } from "../route";

export const metrics: Endpoint = {
  method: "GET",
  guards: [bearerKey],
  handle: async (_, { metrics: { registry } }) =>
    new Response(await registry.metrics(), { headers: { "Content-Type": registry.contentType } }),
};

import type { Endpoint } from "../route";

export const health: Endpoint = {
  method: "GET",
  guards: [],
  handle: async (_, { pool: { models, device } }) => Response.json({ status: "ok", models, device }),
};

import { openApiDocument } from "../openapi/document";
import type { Endpoint } from "../route";

export const openApi: Endpoint = { method: "GET", guards: [], handle: async () => Response.json(openApiDocument) };

import type { RouteConfig } from "@asteasolutions/zod-to-openapi";
import type { AccessName } from "./access";
import type { Call } from "./call";
import type { Service } from "./service";

/** All that there is to say of an endpoint. Its route, its labels and its OpenAPI entry follow from this. */
export interface Endpoint {
  /** One that the routes in app/ catch, so that Next.js's own server has it too. */
  path: `/api/${string}` | `/v${1 | 4 | 5}/${string}` | "/metrics";
  method: "GET" | "POST" | "ANY";
  access: AccessName;
  /** Logged only at the debug level, since a probe's calls would drown the rest. */
  isQuiet?: boolean;
  /** Its entry, less what the fields above say. Null keeps it out of the document. */
  openApi: Pick<RouteConfig, "operationId" | "summary" | "description" | "request" | "responses"> | null;
  handle(request: Request, service: Service, call: Call): Promise<Response>;
}

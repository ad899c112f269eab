import type { Endpoint } from "../endpoint";
import { ApiError } from "../errors";
import { documentOf } from "../openapi";
import type { Route } from "../route";
import * as about from "./about";
import * as classify from "./classify";
import * as gate from "./gate";
import * as message from "./message";
import * as safeBrowsing from "./safe-browsing";
import * as scan from "./scan";

const openApi: Endpoint = {
  path: "/api/openapi.json",
  method: "GET",
  access: "open",
  openApi: null,
  handle: async () => Response.json(openApiDocument),
};

/** Whatever these files export is served. The document lists it file by file, and then by its export's name. */
const FILES: Record<string, Endpoint>[] = [classify, message, scan, safeBrowsing, gate, about, { openApi }];
export const ENDPOINTS = FILES.flatMap((file) => Object.values(file));

export const openApiDocument = documentOf(ENDPOINTS);

const BY_PATH = new Map<string, Route>(ENDPOINTS.map((endpoint) => [endpoint.path, endpoint]));

const unknownPath: Route = {
  // The path itself is a stranger's text, and stays out of logs and labels.
  path: "other",
  method: "ANY",
  access: "open",
  async handle() {
    throw new ApiError(404, "not-found", "There is no such API path. To check a URL, POST to /api/classify.");
  },
};

/** The endpoint at a path as `pathOf` gives it, or a route that says there is none. */
export function routeAt(path: string): Route {
  return BY_PATH.get(path) ?? BY_PATH.get(path.replace(/[^/]+$/, "{host}")) ?? unknownPath;
}

import { ApiError } from "../errors";
import { PATHS, type RouteName } from "../paths";
import type { Endpoint } from "../route";
import { health, metrics, openApi } from "./about";
import { classifyBatch, classifyOne } from "./classify";
import { gate } from "./gate";
import { classifyWholeMessage } from "./message";
import { findThreatMatches, searchUris, searchUrls } from "./safe-browsing";
import { scanUpload } from "./scan";

const ENDPOINTS: Record<RouteName, Endpoint> = {
  classify: classifyOne,
  batch: classifyBatch,
  message: classifyWholeMessage,
  scan: scanUpload,
  gate,
  safeBrowsing: findThreatMatches,
  searchUrls,
  searchUris,
  health,
  metrics,
  openApi,
};

const BY_PATH = new Map<string, Endpoint>(
  Object.entries(PATHS).map(([name, path]) => [path, ENDPOINTS[name as RouteName]]),
);

const unknownPath: Endpoint = {
  guards: [],
  async handle() {
    throw new ApiError(404, "not-found", "There is no such API path. To check a URL, POST to /api/classify.");
  },
};

/** The endpoint at a path as `pathOf` gives it, or one that says there is none. */
export function endpointAt(path: string): Endpoint {
  return BY_PATH.get(path) ?? unknownPath;
}

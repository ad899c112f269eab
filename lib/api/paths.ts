export const PATHS = {
  classify: "/api/classify",
  batch: "/api/classify/batch",
  message: "/api/classify/message",
  scan: "/api/scan",
  gate: "/api/gate",
  safeBrowsing: "/v4/threatMatches:find",
  searchUrls: "/v5/urls:search",
  searchUris: "/v1/uris:search",
  health: "/api/health",
  metrics: "/metrics",
  openApi: "/api/openapi.json",
} as const;

export type RouteName = keyof typeof PATHS;

/** The path of a request's target or of a whole URL, spelled as in PATHS. */
export function pathOf(url: string): string {
  // Some clients encode the colon. Other spellings stay unknown, or they would pass a proxy's rules for a path.
  return /^(?:https?:\/\/[^/?]*)?([^?]*)/i.exec(url)![1].replace(/%3a/i, ":");
}

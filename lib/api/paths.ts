export const PATHS = {
  classify: "/api/classify",
  batch: "/api/classify/batch",
  scan: "/api/scan",
  gate: "/api/gate",
  safeBrowsing: "/v4/threatMatches:find",
  health: "/api/health",
  metrics: "/metrics",
  openApi: "/api/openapi.json",
} as const;

export type RouteName = keyof typeof PATHS;

import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/find-chromium";
import { freePort } from "./e2e/free-port";

// Each of Playwright's workers reads this file again, and inherits the port.
const port = process.env.E2E_PORT || (process.env.E2E_FREE_PORT ??= String(await freePort()));
const baseURL = `http://127.0.0.1:${port}`;
const needsNoServer = process.argv.filter((word) => word.startsWith("--project")).join() === "--project=extension";

export default defineConfig({
  testDir: "e2e",
  outputDir: `test-results/${process.env.E2E_PORT || "latest"}`,
  forbidOnly: Boolean(process.env.CI),
  // Installing takes as long as all the rest, so it starts first, and runs beside it.
  workers: 2,
  projects: [
    { name: "install", testMatch: "install.spec.ts" },
    { name: "product", testIgnore: ["install.spec.ts", "**/extension/*.spec.ts"] },
    { name: "extension", testMatch: "**/extension/*.spec.ts" },
  ],
  reporter: "list",
  // Generous, so that a busy machine fails nothing.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { baseURL, launchOptions: { executablePath: findChromium() } },
  webServer: needsNoServer
    ? []
    : {
        command: "npm start",
        env: { PORT: port, HOST: "127.0.0.1" },
        url: `${baseURL}/api/health`,
        timeout: 900_000,
        gracefulShutdown: { signal: "SIGTERM", timeout: 10_000 },
      },
});

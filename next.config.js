import { execFileSync } from "node:child_process";
import { PHASE_DEVELOPMENT_SERVER, PHASE_PRODUCTION_BUILD } from "next/constants.js";
import { reporter } from "next/dist/trace/report/index.js";

process.env.NEXT_TELEMETRY_DISABLED = "1";
// For instrumentation.ts, which is bundled and cannot tell where the project is.
process.env.SENTINEL_SERVE_PROGRAM = new URL("dist/serve.js", import.meta.url).href;

/** @type {(phase: string) => import("next").NextConfig} */
export default function config(phase) {
  if (phase === PHASE_DEVELOPMENT_SERVER || phase === PHASE_PRODUCTION_BUILD) {
    const build = ["--import", "tsx", "scripts/build/build.ts", "--programs"];
    execFileSync(process.execPath, build, { cwd: import.meta.dirname, stdio: "inherit" });
  }
  // `next dev` asks the npm registry for its newest version, and has no setting against that. This is no address.
  if (phase === PHASE_DEVELOPMENT_SERVER) process.env.npm_config_registry = "http-none";
  // It would write each request's query to .next/dev/trace. Its setting against that is read before this file is.
  if (phase === PHASE_DEVELOPMENT_SERVER) reporter.report = () => {};

  return {
    distDir: process.env.SENTINEL_BUILD_DIR || ".next",
    // Only a build needs it, and `next start` warns of it.
    output: phase === PHASE_PRODUCTION_BUILD ? "standalone" : undefined,
    // Next.js would otherwise take a lockfile in any folder above for the root, and nest the standalone server under it.
    outputFileTracingRoot: import.meta.dirname,
    poweredByHeader: false,
    // `next dev` would print each request's query, where Google's clients put the key and the URLs.
    logging: false,
    // Nothing here uses the image optimiser, so its endpoint stays closed.
    images: { unoptimized: true },
    // `npm run typecheck` checks types, so that a first start need not wait for it.
    typescript: { ignoreBuildErrors: true },
    // Otherwise a build asks the npm registry for advisories, and `next dev` writes files into the repository.
    agentRules: false,
    experimental: {
      agentUpgrade: false,
      // Otherwise the server writes a cache of the icon, and its file system may be read-only.
      isrFlushToDisk: false,
    },
  };
}

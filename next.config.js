/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.SENTINEL_BUILD_DIR || ".next",
  output: "standalone",
  // Next.js would otherwise take a lockfile in any folder above for the root, and nest the standalone server under it.
  outputFileTracingRoot: import.meta.dirname,
  poweredByHeader: false,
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

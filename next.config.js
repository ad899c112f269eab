/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.SENTINEL_BUILD_DIR || ".next",
  serverExternalPackages: ["onnxruntime-node"],
  poweredByHeader: false,
  // Nothing here uses the image optimiser, so its endpoint stays closed.
  images: { unoptimized: true },
  // `npm run typecheck` checks types, so that a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Otherwise a build asks the npm registry for advisories, and `next dev` writes files into the repository.
  agentRules: false,
  experimental: { agentUpgrade: false },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "Referrer-Policy", value: "no-referrer" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-DNS-Prefetch-Control", value: "off" },
      ],
    },
  ],
};

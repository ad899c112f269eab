import { defineConfig } from "vitest/config";

// Some tests open ONNX Runtime themselves.
process.env.ORT_DISABLE_TELEMETRY = "1";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,lib,scripts}/**/*.test.ts"],
    // Tests load real models, and a busy machine must not fail them.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

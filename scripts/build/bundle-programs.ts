import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions } from "esbuild";
import { DIST, PACKAGE_ROOT } from "../../lib/package-root";
import { isOfExtension } from "./extension-path";

const COMMON: BuildOptions = {
  absWorkingDir: PACKAGE_ROOT,
  outdir: DIST,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  logLevel: "warning",
};

/** What the package exports. */
const LIBRARIES = { index: "lib/index.ts", middleware: "lib/middleware/index.ts" };

/** Makes dist/: everything that runs without tsx, apart from the Next.js app. */
export async function bundlePrograms(): Promise<void> {
  mkdirSync(DIST, { recursive: true });
  // A browser may be running the extension from there.
  for (const path of readdirSync(DIST).map((name) => join(DIST, name))) {
    if (!isOfExtension(path)) rmSync(path, { recursive: true, force: true });
  }
  // With their dependencies inside, these start faster, and run in the standalone folder.
  await build({
    ...COMMON,
    entryPoints: {
      sentinel: "scripts/sentinel.ts",
      serve: "lib/server/serve.ts",
      "classify-thread": "lib/host/pool/classify-thread.ts",
      "policy-thread": "lib/host/pool/policy-thread.ts",
      "read-thread": "lib/host/pool/read-thread.ts",
      "read-process": "lib/host/pool/read-process.ts",
      "decode-process": "lib/readers/process/decode-process.ts",
    },
    // So that `sentinel check` loads no file reader.
    splitting: true,
    // Each of these loads native code or WebAssembly from its own folder.
    external: ["next", "onnxruntime-node", "@embedpdf/pdfium", "sharp", "zxing-wasm"],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  });
  await build({
    ...COMMON,
    entryPoints: LIBRARIES,
    packages: "external",
  });
}

/** Each library's types, in one file: tsc's own output has imports without endings, which NodeNext refuses. */
export async function declareTypes(): Promise<void> {
  const { generateDtsBundle } = await import("dts-bundle-generator");
  const entries = Object.values(LIBRARIES).map((path) => ({
    filePath: join(PACKAGE_ROOT, path),
    output: { noBanner: true, exportReferencedTypes: false },
  }));
  const preferredConfigPath = join(import.meta.dirname, "tsconfig.library.json");
  const bundles = generateDtsBundle(entries, { preferredConfigPath });
  Object.keys(LIBRARIES).forEach((name, index) => writeFileSync(join(DIST, `${name}.d.ts`), bundles[index]));
}

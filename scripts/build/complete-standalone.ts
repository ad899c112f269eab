import { cpSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { BUILD_DIR, DIST, PACKAGE_ROOT, SHIPPED_MODELS } from "../../lib/package-root";

const STANDALONE = join(BUILD_DIR, "standalone");

/** Adds to Next.js's standalone folder what it cannot trace, so that `node server.js` there is the whole product. */
export function completeStandalone(): string {
  const copy = (from: string, to: string, filter?: (path: string) => boolean): void =>
    cpSync(from, join(STANDALONE, to), { recursive: true, filter });

  for (const folder of [DIST, SHIPPED_MODELS, join(PACKAGE_ROOT, "public"), join(BUILD_DIR, "static")]) {
    copy(folder, relative(PACKAGE_ROOT, folder));
  }
  for (const name of ["onnxruntime-node", "onnxruntime-common", "unpdf", "zxing-wasm"]) {
    copy(folderOf(name), join("node_modules", name), isForThisMachine);
  }
  writeFileSync(join(STANDALONE, "server.js"), 'import { serve } from "./dist/serve.js";\n\nawait serve();\n');
  return STANDALONE;
}

function folderOf(name: string): string {
  let folder = createRequire(import.meta.url).resolve(name);
  while (!folder.endsWith(name)) folder = dirname(folder);
  return folder;
}

/** ONNX Runtime ships binaries for five platforms, 300 MB in all. */
function isForThisMachine(path: string): boolean {
  const [platform = process.platform, arch = process.arch] = path.split(/napi-v\d+[/\\]/)[1]?.split(/[/\\]/) ?? [];
  return platform === process.platform && arch === process.arch;
}

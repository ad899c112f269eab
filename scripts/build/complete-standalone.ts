import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { BUILD_DIR, DIST, PACKAGE_ROOT, SHIPPED_MODELS } from "../../lib/package-root";
import { isOfExtension } from "./extension-path";

const STANDALONE = join(BUILD_DIR, "standalone");

/** Adds to Next.js's standalone folder what it cannot trace, so that `node server.js` there is the whole product. */
export function completeStandalone(): string {
  const copy = (from: string, to: string, filter?: (path: string) => boolean): void =>
    cpSync(from, join(STANDALONE, to), { recursive: true, filter });

  for (const folder of [DIST, SHIPPED_MODELS, join(PACKAGE_ROOT, "public"), join(BUILD_DIR, "static")]) {
    copy(folder, relative(PACKAGE_ROOT, folder), (path) => !isOfExtension(path));
  }
  const packages = ["onnxruntime-node", "onnxruntime-common", "@embedpdf/pdfium", "zxing-wasm"].flatMap((name) =>
    folderOf(name, PACKAGE_ROOT),
  );
  for (const folder of [...packages, ...withDependencies("sharp", PACKAGE_ROOT)]) {
    copy(folder, relative(PACKAGE_ROOT, folder), isForThisMachine);
  }
  writeFileSync(join(STANDALONE, "server.js"), 'import { serve } from "./dist/serve.js";\n\nawait serve();\n');
  return STANDALONE;
}

/** None where the package is not installed. It is not resolved, since it may export no file. */
function folderOf(name: string, from: string): string[] {
  const places = createRequire(join(from, "package.json")).resolve.paths(name)!;
  return places
    .map((place) => join(place, name))
    .filter(existsSync)
    .slice(0, 1);
}

/** Of sharp's optional dependencies, those that are installed hold its binaries for this machine. */
function withDependencies(name: string, from: string): string[] {
  return folderOf(name, from).flatMap((folder) => {
    const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const names = Object.keys({ ...dependencies, ...optionalDependencies });
    return [folder, ...names.flatMap((each) => withDependencies(each, folder))];
  });
}

/** ONNX Runtime ships binaries for five platforms, 300 MB in all. */
function isForThisMachine(path: string): boolean {
  const [platform = process.platform, arch = process.arch] = path.split(/napi-v\d+[/\\]/)[1]?.split(/[/\\]/) ?? [];
  return platform === process.platform && arch === process.arch;
}

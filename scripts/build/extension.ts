import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import tailwind from "@tailwindcss/postcss";
import { build, type Metafile, type Plugin } from "esbuild";
import { zipSync } from "fflate";
import postcss from "postcss";
import sharp from "sharp";
import { NETWORK_FILES, RUNTIME_FILE, TABLE_FILES } from "../../extension/files";
import { type Browser, BROWSERS, ICON_SIZES, manifestFor } from "../../extension/manifest";
import { readBundle } from "../../lib/host/bundle-files";
import { PACKAGE_ROOT, SHIPPED_MODELS } from "../../lib/package-root";
import { withoutSinks } from "./without-sinks";

type Files = Record<string, Uint8Array>;

const TITLES = {
  warning: "Warning · Threat Sentinel",
  popup: "Threat Sentinel",
  options: "Allowed sites · Threat Sentinel",
};
/** Fixed, so that the same sources give the same zip. */
const PACKED_AT = "2020-01-01T00:00:00";

const read = (...path: string[]): Buffer => readFileSync(join(PACKAGE_ROOT, ...path));

const withTailwind: Plugin = {
  name: "tailwind",
  setup: ({ onLoad }) =>
    onLoad({ filter: /style\.css$/ }, async ({ path }) => {
      const { css } = await postcss(tailwind({ base: PACKAGE_ROOT })).process(readFileSync(path), { from: path });
      return { contents: css, loader: "css" };
    }),
};

async function bundleCode(): Promise<Files> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: PACKAGE_ROOT,
    entryPoints: { worker: "extension/worker/index.ts", pages: "extension/pages/index.tsx" },
    outdir: ".",
    assetNames: "fonts/[name]",
    loader: { ".woff2": "file" },
    plugins: [withTailwind, withoutSinks],
    format: "esm",
    target: "es2023",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    logLevel: "warning",
  });
  const files = outputFiles.map(({ path, contents }) => [relative(PACKAGE_ROOT, path).replaceAll("\\", "/"), contents]);
  return { ...Object.fromEntries(files), "LICENSES.txt": licencesOf(metafile) };
}

/** Ours, and that of each package that is bundled. */
function licencesOf({ outputs }: Metafile): Buffer {
  const paths = Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = [".", ...[...packages].sort()].map((folder) => {
    const { name, version, license } = JSON.parse(read(folder, "package.json").toString());
    const file = readdirSync(join(PACKAGE_ROOT, folder)).find((each) => /^licen[cs]e/i.test(each));
    return `== ${name} ${version} (${license})\n\n${file ? read(folder, file) : ""}`;
  });
  return Buffer.from(notices.join("\n"));
}

async function sharedFiles(linkModel: string): Promise<Files> {
  const files = await bundleCode();
  const { files: model } = await readBundle(linkModel);
  for (const name of [...TABLE_FILES, ...NETWORK_FILES]) {
    if (!model[name]) throw new Error(`The link bundle ${linkModel} has no ${name}, which the extension needs.`);
    files[`model/${name}`] = model[name];
  }
  files[RUNTIME_FILE] = read("node_modules/onnxruntime-web/dist", RUNTIME_FILE);
  files["managed-schema.json"] = read("extension/managed-schema.json");
  for (const [page, title] of Object.entries(TITLES)) {
    files[`${page}.html`] = Buffer.from(read("extension/pages/page.html").toString().replace("{title}", title));
  }
  for (const size of ICON_SIZES) {
    files[`icon-${size}.png`] = await sharp(read("app/icon.svg"), { density: 288 }).resize(size).png().toBuffer();
  }
  return files;
}

/** Writes `folder`, unpacked for Chromium, and beside it a zip for each browser. Returns the zips' paths. */
export async function buildExtension(
  folder: string,
  { linkModel = join(SHIPPED_MODELS, "link"), zips = BROWSERS }: { linkModel?: string; zips?: readonly Browser[] } = {},
): Promise<string[]> {
  const shared = await sharedFiles(linkModel);
  const { version } = JSON.parse(read("package.json").toString());
  const filesFor = (browser: Browser): Files => ({
    "manifest.json": Buffer.from(JSON.stringify(manifestFor(browser, version), null, 2)),
    ...shared,
  });

  rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of Object.entries(filesFor("chromium"))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return zips.map((browser) => {
    const path = `${folder}-${browser}.zip`;
    writeFileSync(path, zipSync(filesFor(browser), { mtime: PACKED_AT }));
    return path;
  });
}

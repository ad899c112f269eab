import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const FOLDERS = ["app", "lib", "scripts"];
const TOP_LEVEL_FILE = /^(?!next-env).*\.(ts|js|json)$/;
const NEVER_BUILT = /\.test\.ts$|^lib.training\b/;

/** Changes whenever a build of the project in `dir` would. Models are read at start, so they do not count. */
export function sourceHash(dir: string): string {
  const files = [
    ...readdirSync(dir).filter((name) => TOP_LEVEL_FILE.test(name)),
    ...FOLDERS.flatMap((folder) =>
      readdirSync(join(dir, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
    ),
  ].filter((file) => !NEVER_BUILT.test(file) && statSync(join(dir, file)).isFile());

  const hash = createHash("sha256");
  for (const file of files.sort()) hash.update(`\0${file}\0`).update(readFileSync(join(dir, file)));
  return hash.digest("hex");
}

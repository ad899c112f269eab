import { statSync } from "node:fs";
import { relative } from "node:path";
import { program } from "commander";
import { buildExtension } from "./build/extension";
import { EXTENSION } from "./build/extension-path";

const { linkModel } = program
  .name("npm run extension --")
  .description("Builds the browser extension: unpacked for Chromium, and a zip for each browser.")
  .option("--link-model <folder>", "a link bundle of your own, in the place of the shipped one")
  .parse()
  .opts<{ linkModel?: string }>();

try {
  const zips = await buildExtension(EXTENSION, { linkModel });
  console.log(`${relative(".", EXTENSION)}, unpacked`);
  for (const zip of zips) console.log(`${relative(".", zip)}, ${(statSync(zip).size / 1e6).toFixed(1)} MB`);
} catch (error) {
  program.error((error as Error).message);
}

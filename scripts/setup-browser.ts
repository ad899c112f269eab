// Installs a Chromium for the browser tests, unless there is one.
import { spawnSync } from "node:child_process";
import { findChromium } from "../e2e/find-chromium";

const isRoot = process.getuid?.() === 0;
const sudo = isRoot ? "" : "sudo ";

/** Playwright's own build, or Debian's where that cannot be downloaded. */
const INSTALLERS = [
  `playwright install --no-shell chromium${isRoot ? " && playwright install-deps chromium" : ""}`,
  `${sudo}apt-get update && ${sudo}apt-get install --yes --no-install-recommends chromium`,
];

for (const command of INSTALLERS) {
  if (!findChromium()) spawnSync(command, { shell: true, stdio: "inherit" });
}

if (!findChromium()) {
  console.error("The browser tests need Chromium, and it could not be installed. Put `chromium` on PATH.");
  process.exit(1);
}

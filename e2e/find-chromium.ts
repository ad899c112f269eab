import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findProgram } from "./find-program";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The Chromium on PATH, or else the one that Playwright has downloaded. */
export function findChromium(): string | undefined {
  return [...NAMES.map(findProgram), chromium.executablePath()].find((path) => path && existsSync(path));
}

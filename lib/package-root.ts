import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** This file and every bundle in dist/ lie one folder below the root. Next.js's build would fix the path for good. */
export const PACKAGE_ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
export const SHIPPED_MODELS = join(PACKAGE_ROOT, "models");
export const DIST = join(PACKAGE_ROOT, "dist");
/** Next.js's build. */
export const BUILD_DIR = join(PACKAGE_ROOT, process.env.SENTINEL_BUILD_DIR || ".next");

import { join } from "node:path";
import { DIST } from "../../lib/package-root";

/** Unpacked. The zips are beside it, and their names start with its own. */
export const EXTENSION = join(DIST, "extension");

/** Of what is in dist/, the extension has a build of its own, and is no part of the package or the server. */
export const isOfExtension = (path: string): boolean => path.startsWith(EXTENSION);

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { DIST } from "../package-root";
import type { Address, serve } from "../server/serve";
import { buildCheckout } from "./build-checkout";

export async function serveCommand(address: Address): Promise<void> {
  await buildCheckout();
  // The command line ends on any stray error, which a server must not.
  process.removeAllListeners("uncaughtException");
  const built = (await import(pathToFileURL(join(DIST, "serve.js")).href)) as { serve: typeof serve };
  await built.serve(address);
}

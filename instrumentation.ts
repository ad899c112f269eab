import type * as Server from "./lib/server/serve";

/** Next.js calls this once in each process, before its first request. `npm start` loads the models itself. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs" || process.env.SENTINEL_OWN_SERVER) return;
  // From dist/, which next.config.js builds: worker threads need files of their own, and outlive a hot reload.
  const program = process.env.SENTINEL_SERVE_PROGRAM!;
  const { serveInsideNext }: typeof Server = await import(
    /* webpackIgnore: true */ /* turbopackIgnore: true */ program
  );
  await serveInsideNext();
}

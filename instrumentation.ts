/** Next.js calls this once, and answers no request until it is done. */
export async function register(): Promise<void> {
  // This file is also compiled for the Edge runtime, which cannot import the engine.
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { loadAtStart } = await import("./lib/api/load-at-start");
    await loadAtStart();
  }
}

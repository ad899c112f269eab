import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const PROJECT_DIR = fileURLToPath(new URL("../..", import.meta.url));

const NEXT = createRequire(import.meta.url).resolve("next/dist/bin/next");
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Runs a Next.js command in this process's place: it gets our signals, and its failure is our exit status. */
export async function runNext(command: "build" | "start", flags: string[]): Promise<void> {
  const child = spawn(process.execPath, [NEXT, command, PROJECT_DIR, ...flags], {
    stdio: "inherit",
    env: { ...process.env, NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" },
  });
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  const [status] = await once(child, "exit");
  for (const signal of STOP_SIGNALS) process.off(signal, forward);
  if (status !== 0) process.exit(status ?? 1);
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { PACKAGE_ROOT } from "../../lib/package-root";
import { type Client, clientOf } from "./client";

export interface RunningServer {
  secondsToReady: number;
  call: Client;
  residentMegabytes(): Promise<number>;
  stop(): void;
}

/** Starts the product as `npm start` does, with the settings of this environment. */
export async function startServer(): Promise<RunningServer> {
  const started = performance.now();
  const env = { ...process.env, PORT: "0", HOST: "127.0.0.1", SENTINEL_LOG_LEVEL: "info" };
  const child = spawn(process.execPath, ["scripts/start.js"], {
    cwd: PACKAGE_ROOT,
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  // Real traffic has a few blocks, whose lines would stand among the figures.
  createInterface(child.stderr).on("line", (line) => line.includes('"decision":') || console.error(line));
  const lines = createInterface(child.stdout!);
  const [line = ""] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  const origin = /http:[^"]+/.exec(line)?.[0];
  process.on("exit", () => child.kill());
  if (!origin) throw new Error("The server did not start.");
  lines.close();
  child.stdout!.resume();

  const call = clientOf(origin, { Authorization: `Bearer ${process.env.SENTINEL_API_KEY}` });
  await call({ path: "/api/health" });
  return {
    secondsToReady: (performance.now() - started) / 1000,
    call,
    residentMegabytes: async () =>
      Number(/^process_resident_memory_bytes (\d+)/m.exec(String(await call({ path: "/metrics" })))![1]) / 1e6,
    stop: () => void child.kill(),
  };
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { PATHS } from "../../lib/api/paths";
import { PACKAGE_ROOT } from "../../lib/package-root";

export interface RunningServer {
  secondsToReady: number;
  /** The milliseconds from sending to the reply's last byte, on a kept connection. */
  time(path: string, body?: object): Promise<number>;
  residentMegabytes(): Promise<number>;
  stop(): void;
}

/** Starts the product as `npm start` does, with the settings of this environment. */
export async function startServer(): Promise<RunningServer> {
  const started = performance.now();
  const env = { ...process.env, PORT: "0", HOST: "127.0.0.1", SENTINEL_LOG_LEVEL: "info" };
  const child = spawn(process.execPath, ["scripts/start.js"], { cwd: PACKAGE_ROOT, env, stdio: ["ignore", "pipe", 2] });
  const lines = createInterface(child.stdout!);
  const [line = ""] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  const origin = /http:[^"]+/.exec(line)?.[0];
  process.on("exit", () => child.kill());
  if (!origin) throw new Error("The server did not start.");
  lines.close();
  child.stdout!.resume();

  const agent = new Agent({ keepAlive: true });
  const headers = { Authorization: `Bearer ${process.env.SENTINEL_API_KEY}` };
  async function call(path: string, body?: string): Promise<Buffer> {
    const sent = request(origin + path, { agent, headers, method: body ? "POST" : "GET" }).end(body);
    const [reply] = await once(sent, "response");
    const content = await buffer(reply);
    // A real list holds a few lines that are no URL.
    if (reply.statusCode === 200 || reply.statusCode === 400) return content;
    throw new Error(`${path} answered ${reply.statusCode}: ${content}`);
  }
  await call(PATHS.health);

  return {
    secondsToReady: (performance.now() - started) / 1000,
    async time(path, body) {
      const [text, before] = [body && JSON.stringify(body), performance.now()];
      await call(path, text);
      return performance.now() - before;
    },
    residentMegabytes: async () =>
      Number(/^process_resident_memory_bytes (\d+)/m.exec(String(await call(PATHS.metrics)))![1]) / 1e6,
    stop: () => void child.kill(),
  };
}

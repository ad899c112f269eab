import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ATTACK, expect, need, PHISHING, type Server, test, whenReady } from "./processes";

const SECRET = "https://ann:hunter2@private.example/token-4711?q=\u202e\u009b";

async function useEveryRoute(server: Server) {
  const replies = [
    await server.post("/api/classify", { url: SECRET, explain: true }),
    await server.post("/api/classify", { url: "private words" }),
    await server.post("/api/classify/batch", { items: [SECRET, PHISHING, ATTACK] }),
    await server.post("/api/scan", SECRET, { "File-Name": "private.txt" }),
    await server.post("/v4/threatMatches:find?key=private", { threatInfo: { threatEntries: [{ url: SECRET }] } }),
    await fetch(`${server.origin}/v5/urls:search?key=private&urls=${encodeURIComponent(SECRET)}`),
    await fetch(`${server.origin}/v1/uris:search?key=private&uri=${encodeURIComponent(SECRET)}`),
    await fetch(`${server.origin}/v5/hashes:search?key=private`),
    await fetch(`${server.origin}/api/gate`, { headers: { "X-Forwarded-Uri": "/private", Cookie: "id=hunter2" } }),
    await server.post("/", {}, { "Next-Action": "private" }),
  ];
  for (const page of ["/", "/bulk", "/models", "/api-docs", "/icon.svg", "/private", "/private%zz"]) {
    replies.push(await fetch(server.origin + page));
  }
  await Promise.all(replies.map((reply) => reply.text()));
}

async function logOf(server: Server) {
  server.child.kill();
  await server.closed;
  return server.output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("the log is JSON, and neither it nor the metrics tell what was asked", async ({ serve }) => {
  const server = await serve({ SENTINEL_LOG_LEVEL: "debug" });
  await useEveryRoute(server);
  const { models } = await (await fetch(`${server.origin}/api/health`)).json();
  const metrics = await (await fetch(`${server.origin}/metrics`)).text();

  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      'sentinel_verdicts_total{route="/api/classify",verdict="error"} 1',
      'sentinel_verdicts_total{route="/api/classify/batch",verdict="malicious"} 2',
      'sentinel_request_duration_seconds_count{route="/api/classify",status="400"} 1',
      'sentinel_gate_decisions_total{decision="block"} 0',
      'sentinel_queue_size{lane="single"} 0',
      `sentinel_model_info{detector="link",version="${models.link.version}",device="cpu"} 1`,
    ]),
  );
  expect(await logOf(server)).toContainEqual(expect.objectContaining({ route: "/api/scan", status: 200 }));
  expect(server.output + metrics).not.toMatch(/private|paypal|UNION/);
});

test("URLs are logged when the operator asks, as inert text and without passwords", async ({ serve }) => {
  const server = await serve({ SENTINEL_LOG_URLS: "true" });
  await useEveryRoute(server);

  expect(await logOf(server)).toContainEqual(
    expect.objectContaining({ url: ATTACK, verdict: "malicious", kind: "sqli" }),
  );
  expect(server.output).toContain("private.example/token-4711");
  expect(server.output).not.toMatch(/hunter2|[\u202e\u009b]/);
});

// Traced at the system's edge, since ONNX Runtime's telemetry is native code, which no hook in Node would see.
test("the server opens no connection, and writes no file", async ({ run, folder }) => {
  const trace = join(folder, "trace");
  const calls = "trace=connect,sendto,sendmsg,sendmmsg,%file";
  const serve = 'const { serve } = await import("./dist/serve.js"); console.error(`pid ${process.pid}`); await serve()';
  const command = ["-f", "-o", trace, "-e", calls, process.execPath, "--input-type=module", "-e", serve];
  const server = await whenReady(run(need("strace"), command, { env: { PORT: "0", HOST: "", HOME: folder } }));
  try {
    await useEveryRoute(server);
  } finally {
    process.kill(Number(/pid (\d+)/.exec(server.output)![1]));
  }
  await server.closed;

  const lines = readFileSync(trace, "utf8").split("\n");
  expect(lines.some((line) => line.includes("libonnxruntime"))).toBe(true);
  expect(lines.filter((line) => /\bconnect\(|AF_INET/.test(line))).toEqual([]);
  const writes = /O_WRONLY|O_RDWR|O_CREAT|\b(?:creat|mkdir|rename|link|symlink)(?:at2?)?\(/;
  expect(lines.filter((line) => writes.test(line) && !/"\/(?:dev|proc)\//.test(line))).toEqual([]);
});

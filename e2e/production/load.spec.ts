import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { BATCH, expect, HONEST, manyUrls, type Server, test } from "./processes";

const BULK_QUEUE = 'sentinel_queue_size{lane="bulk"}';
/** Explanations make it last for seconds. */
const slowBatch = (count = 1000) => ({
  items: manyUrls(count).map((url) => `${url}/${"a-b/".repeat(5)}`),
  explain: true,
});
const untilBusy = (server: Server) =>
  expect.poll(() => server.metric(BULK_QUEUE), { intervals: [10] }).toBeGreaterThan(0);

test("past the queue's bound large work gets 503, while small batches, single calls and health are answered", async ({
  serve,
}) => {
  const server = await serve({ SENTINEL_QUEUE_SIZE: "100", SENTINEL_WORKERS: "1" });
  let isFinished = false;
  const admitted = server.post(BATCH, slowBatch()).finally(() => (isFinished = true));
  await untilBusy(server);

  for (const refusal of [await server.post(BATCH, { items: manyUrls(200) }), await server.post("/api/scan", HONEST)]) {
    expect([refusal.status, refusal.headers.get("Retry-After")]).toEqual([503, "1"]);
    expect((await refusal.json()).error.code).toBe("overloaded");
  }
  expect((await server.post(BATCH, { items: manyUrls(5) })).status).toBe(200);
  expect((await server.post("/api/classify", { url: HONEST })).status).toBe(200);
  expect((await fetch(`${server.origin}/api/health`)).status).toBe(200);
  expect(isFinished).toBe(false);

  expect((await (await admitted).json()).results).toHaveLength(1000);
  expect((await server.post(BATCH, { items: manyUrls(200) })).status).toBe(200);
});

test("calls that are batched together each get their own result", async ({ request }) => {
  const urls = manyUrls(100);
  const one = async (url: string) => (await request.post("/api/classify", { data: { url } })).json();
  const { results } = await (await request.post(BATCH, { data: { items: urls } })).json();

  expect(await Promise.all(urls.map(one))).toMatchObject(
    results.map(({ probability }, index) => ({ url: urls[index], probability: expect.closeTo(probability, 5) })),
  );
});

test("a crashed worker's callers get an error, and it is replaced", async ({ serve, folder }) => {
  const crasher = join(folder, "crasher.mjs");
  writeFileSync(
    crasher,
    `import { isMainThread } from "node:worker_threads";
     const channel = new BroadcastChannel("crash");
     channel.unref();
     if (isMainThread) process.on("SIGUSR2", () => channel.postMessage("now"));
     else channel.onmessage = () => { throw new Error("private.example"); };`,
  );
  const server = await serve({ NODE_OPTIONS: `--import=${pathToFileURL(crasher)}`, SENTINEL_WORKERS: "2" });
  const doomed = server.post(BATCH, slowBatch());
  await untilBusy(server);

  server.child.kill("SIGUSR2");

  const reply = await doomed;
  expect([reply.status, (await reply.json()).error.code]).toEqual([503, "worker-crashed"]);
  await expect.poll(() => server.metric("sentinel_worker_crashes_total")).toBe(2);
  expect((await server.post("/api/classify", { url: HONEST })).status).toBe(200);
  expect((await (await server.post(BATCH, { items: manyUrls(600) })).json()).results).toHaveLength(600);
  expect(await server.metric(BULK_QUEUE)).toBe(0);
  expect(server.output).toContain("is being replaced");
  expect(server.output).not.toContain("private.example");
});

test("SIGTERM finishes what is in flight, a half-sent request included", async ({ serve }) => {
  const server = await serve();
  const halfSent = request(`${server.origin}/api/classify`, { method: "POST" });
  halfSent.write('{"url": ');
  const batch = server.post(BATCH, slowBatch(500));
  await untilBusy(server);

  server.child.kill("SIGTERM");
  await expect.poll(() => server.output).toContain("Stopping");

  expect(await json((await once(halfSent.end(`"${HONEST}"}`), "response"))[0])).toMatchObject({ verdict: "benign" });
  expect((await (await batch).json()).results).toHaveLength(500);
  expect(await server.closed).toEqual([0, null]);
});

test("SIGTERM finishes a large reply that the client is slow to read", async ({ serve }) => {
  const server = await serve();
  // Results repeat their URL, so this reply outgrows the socket's buffers.
  const items = Array(250).fill(`${HONEST}#${"a".repeat(32_000)}`);
  const sent = request(server.origin + BATCH, { method: "POST" }).end(JSON.stringify({ items }));
  const [reply] = await once(sent, "response");

  server.child.kill("SIGTERM");
  await expect.poll(() => server.output).toContain("Stopping");

  expect((await json(reply)).results).toHaveLength(250);
  expect(await server.closed).toEqual([0, null]);
});

test("SIGTERM does not wait for a connection that never asked, or one that falls idle later", async ({ serve }) => {
  const server = await serve();
  const open = () => connect(Number(new URL(server.origin).port), "127.0.0.1").resume();
  const [silent, refused] = [open(), open()];
  refused.write("PUT /api/health HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n{");
  await once(refused, "data");

  server.child.kill("SIGTERM");
  await expect.poll(() => server.output).toContain("Stopping");
  refused.write("}");

  await expect.poll(() => [silent.closed, refused.closed]).toEqual([true, true]);
  expect(await server.closed).toEqual([0, null]);
});

/** Clients that stop in the middle of their headers, and of their body. */
async function stall(server: Server) {
  const starts = [
    "POST /api/classify HTTP/1.1\r\nHo",
    "POST /api/classify HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{",
  ];
  for (const start of starts)
    connect(Number(new URL(server.origin).port), "127.0.0.1")
      .on("error", () => {})
      .write(start);
  await fetch(`${server.origin}/api/health`);
}

test("a stalled client holds up SIGTERM only briefly, and not at all after a second signal", async ({ serve }) => {
  const [patient, hasty] = await Promise.all([serve(), serve()]);
  await Promise.all([stall(patient), stall(hasty)]);

  patient.child.kill("SIGTERM");
  const signalling = setInterval(() => hasty.child.kill("SIGTERM"), 100);

  expect(await hasty.closed.finally(() => clearInterval(signalling))).toEqual([1, null]);
  await expect.poll(() => patient.child.exitCode).toBe(0);
});

test("SIGTERM ends cleanly while workers are still busy for a client that has left", async ({ serve }) => {
  const server = await serve();
  const leaving = request(server.origin + BATCH, { method: "POST" }).on("error", () => {});
  leaving.end(JSON.stringify({ items: Array(20).fill({ url: "/", body: manyUrls(5000).join(" ") }) }));
  await untilBusy(server);

  leaving.destroy();
  server.child.kill("SIGTERM");

  expect(await server.closed).toEqual([0, null]);
});

test("a client that stops reading its scan gives way to another, and one that leaves frees its place", async ({
  serve,
}) => {
  const server = await serve();
  const upload = async (text: string) => {
    const sent = request(`${server.origin}/api/scan`, { method: "POST", agent: false }).on("error", () => {});
    return (await once(sent.end(text), "response"))[0];
  };
  // Nobody reads these replies, so their scans cannot end.
  const stalled = await Promise.all(Array.from({ length: 4 }, () => upload(`${HONEST}\n`.repeat(200_000))));
  const ended = (status: number) =>
    server.metric(`sentinel_request_duration_seconds_count{route="/api/scan",status="${status}"}`);

  // On a busy machine the four may still be at work when the first try's time is up.
  await expect.poll(async () => (await upload(HONEST)).resume().statusCode, { timeout: 90_000 }).toBe(200);
  expect(await ended(499)).toBe(1);

  for (const reply of stalled) reply.destroy();
  await expect.poll(() => ended(499)).toBe(4);
  expect((await upload(HONEST)).resume().statusCode).toBe(200);
  expect(server.output).not.toContain('"level":"error"');
});

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { gzipSync } from "node:zlib";
import { pdf, qrPicture } from "../../lib/readers/document/test-documents";
import { eml } from "../../lib/readers/test-files";
import { BATCH, expect, HONEST, manyUrls, type Server, test } from "./processes";

const MIB = 1024 * 1024;
const MESSAGE = "/api/classify/message";

/** With a part of so many bytes, which is parsed, and holds no link. */
function mailOf(bytes: number) {
  const head = `From: ann@a.example\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n${HONEST}\n--b`;
  const part = "Content-Type: audio/flac\nContent-Transfer-Encoding: base64\n\nZkxhQwAA";
  return Buffer.from(`${head}\n${part}\n${`${"AAAAAAAB".repeat(9)}\n`.repeat(bytes / 73)}--b--\n`);
}

async function send({ origin }: Server, path: string, body: Buffer, headers = {}) {
  const reply = await fetch(origin + path, { method: "POST", body, headers });
  return { status: reply.status, text: await reply.text() };
}

function peakBytes({ child }: Server) {
  return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))![1]);
}

test("the largest requests, packed or not, stay under a gigabyte together", async ({ serve }) => {
  test.skip(process.platform !== "linux", "only Linux tells a process's peak");
  const server = await serve();
  const mail = mailOf(63 * MIB);

  const mails = await Promise.all([MESSAGE, "/api/scan"].map((path) => send(server, path, mail)));
  expect(mails).toMatchObject(Array(2).fill({ status: 200, text: expect.stringContaining(HONEST) }));

  // Their sizes do not tell what these will take. The second kind also lies about it, in its last four bytes.
  const packedMail = gzipSync(mail, { level: 1 });
  const packedJson = gzipSync('{"items": ["/"]}'.padEnd(8 * MIB));
  const twoMembers = Buffer.concat([packedJson, gzipSync("")]);
  const scans = Promise.all([1, 2, 3].map(() => send(server, "/api/scan", packedMail)));
  const batches = Promise.all(
    Array.from({ length: 40 }, (_, index) =>
      send(server, BATCH, index % 2 ? packedJson : twoMembers, { "Content-Encoding": "gzip" }),
    ),
  );
  expect((await server.post(BATCH, { items: manyUrls(3) })).status).toBe(200);

  for (const { text } of await scans) expect(text).toMatch(/wikipedia|out-of-memory|overloaded/);
  const statuses = (await batches).map(({ status }) => status);
  expect(statuses).toContain(200);
  expect(statuses.filter((status) => status !== 200 && status !== 503)).toEqual([]);
  expect(peakBytes(server)).toBeLessThan(1e9);
  expect((await send(server, MESSAGE, mailOf(MIB))).status).toBe(200);
});

test("small PDFs that unpack to a huge drawing or picture stay under a gigabyte together", async ({ serve }) => {
  test.skip(process.platform !== "linux", "only Linux tells a process's peak");
  const server = await serve();
  const streams: [string, Buffer][] = [
    ["/Subtype/Form/BBox[0 0 1 1]", Buffer.alloc(400 * MIB, " ")],
    ["/Subtype/Image/Width 7000/Height 7000/BitsPerComponent 8/ColorSpace/DeviceRGB", Buffer.alloc(3 * 7000 ** 2)],
  ];
  const files = streams.map((stream) => pdf({ resources: "/XObject<</X 5 0 R>>", drawing: "/X Do", stream }));

  const scans = await Promise.all([...files, ...files].map((file) => send(server, "/api/scan", file)));

  for (const { text } of scans) expect(text).toMatch(/out-of-memory|no-url-found/);
  expect(peakBytes(server)).toBeLessThan(1e9);
  expect((await send(server, "/api/scan", pdf({ lines: [HONEST] }))).text).toContain("wikipedia");
});

test("a message that is costly gets the same answer each time, and never 503", async ({ serve }) => {
  const server = await serve();
  const line = "Some words of a long report.\r\n";
  const long = Buffer.from(`From: ann@a.example\r\n\r\n${line.repeat(62e6 / line.length)}${HONEST}\r\n`);
  const stream: [string, Buffer] = ["/Subtype/Form/BBox[0 0 1 1]", Buffer.alloc(400 * MIB, " ")];
  const bomb = pdf({ resources: "/XObject<</X 5 0 R>>", drawing: "/X Do", stream });
  const attachments: [string, string, Buffer][] = [
    ["a.pdf", "application/pdf", bomb],
    ["b.png", "image/png", await qrPicture(HONEST)],
  ];
  const withBomb = Buffer.from(eml({ attachments }));

  for (const [mail, code] of [
    [long, "text-too-long"],
    [withBomb, "out-of-memory"],
    [withBomb, "out-of-memory"],
  ] as const) {
    const { status, text } = await send(server, MESSAGE, mail);
    expect([status, JSON.parse(text)]).toMatchObject([200, { links: [{ url: HONEST }] }]);
    expect(text).toContain(code);
  }
});

test("a small message that unpacks to much is read whole, and so are those beside it", async ({ serve }) => {
  const server = await serve({ SENTINEL_WORKERS: "1" });
  const page = `<p>${"Some words. ".repeat(250_000)}<a href="${HONEST}">Read on</a>`;
  const packed = eml({ attachments: [["a.html.gz", "application/gzip", gzipSync(page)]] });
  const pictured = eml({ attachments: [["b.png", "image/png", await qrPicture(HONEST)]] });

  const mails = [pictured, packed, eml({ text: HONEST }), packed, pictured];
  for (const { status, text } of await Promise.all(mails.map((mail) => send(server, MESSAGE, Buffer.from(mail))))) {
    expect([status, JSON.parse(text)]).toMatchObject([200, { links: [{ url: HONEST }], unread: [] }]);
  }
});

test("a mailbox whose large message comes late gives each row once", async ({ serve }) => {
  const small = Array.from({ length: 700 }, (_, index) => `From \nFrom: ann@a.example\n\n${HONEST}${index}\n`).join("");
  const { text } = await send(
    await serve(),
    "/api/scan",
    gzipSync(
      `${small}From \n${mailOf(6 * MIB)
        .toString()
        .replace(/AAAAAAAB/g, () => Math.random().toFixed(8).slice(2))}`,
    ),
  );
  const rows = text
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).rows ?? []);
  expect(rows.filter(({ url }) => url).map(({ source }) => source.message)).toEqual(
    Array.from({ length: 701 }, (_, index) => index + 1),
  );
});

test("an upload that stalls gives way to one that waits for its memory", async ({ serve }) => {
  const server = await serve();
  const stalled = request(server.origin + MESSAGE, { method: "POST", headers: { "Content-Length": 64 * MIB } });
  const cut = once(stalled, "error");
  // More than the sockets hold, so the server has begun to read.
  await new Promise((resolve) => stalled.write(mailOf(20 * MIB), resolve));

  expect((await send(server, MESSAGE, mailOf(6 * MIB))).status).toBe(200);
  await cut;
});

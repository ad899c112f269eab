import Papa from "papaparse";
import { afterAll, expect, test } from "vitest";
import { createClassifier } from "../../index";
import { eml, logLine } from "../../readers/test-files";
import { ClientGroups } from "./by-client";
import { groupsToCsv } from "./csv";
import { GROUP_BY, groupsBy } from "./groups";

const classifier = await createClassifier();
afterAll(() => classifier.close());

const HONEST = "https://www.wikipedia.org/";
const BAD_HOST = "paypal.com.account-verify.top";

async function grouped(by, ...contents) {
  const groups = groupsBy(by);
  const files = contents.map((content, index) => ({ name: `file${index}`, content }));
  for await (const batch of classifier.scan(files)) groups.add(batch);
  return groups.list();
}

const mailbox = (...mails) =>
  mails.map((mail) => `From \n${eml(mail).replace("sender.example", "wikipedia.org")}\n`).join("");

test("a mailbox gives a row for each message, also for one that spans batches or has no link", async () => {
  const many = Array.from({ length: 600 }, (_, index) => `${HONEST}wiki/${index}`).join("\n");
  const attachments = [["a.rar", "application/x-rar", "Rar!\x1a\x07\x01\0\0\0"]];
  const rows = await grouped(
    "message",
    mailbox({ text: `${many} https://${BAD_HOST}/signin` }, { text: "Hello" }, { attachments }),
  );
  expect(rows).toMatchObject([
    { from: "it@wikipedia.org", subject: "Action needed", rows: 601, worst: { url: `https://${BAD_HOST}/signin` } },
    { verdict: "benign", worst: null, source: { message: 2 } },
    { verdict: "unknown", unread: [{ part: "a.rar", code: "unsupported-file" }] },
  ]);
  expect(rows[0].probability).toBeGreaterThanOrEqual(0.5);
});

test("a proxy's logs give each host with who went there, and when first whatever the order of the files", async () => {
  const visit = (url, client, day) => logLine(`GET ${url} HTTP/1.1`, client).replace("03/Mar", day);
  const rows = await grouped(
    "host",
    [visit(HONEST, "10.0.0.1", "01/Apr"), visit(`http://${BAD_HOST}/a`, "10.0.0.1", "02/Apr")].join("\n"),
    visit(`http://${BAD_HOST}/b`, "10.0.0.2", "09/Mar"),
  );
  expect(rows).toMatchObject([
    {
      ...{ host: BAD_HOST, verdict: "malicious", rows: 2, firstSeen: expect.stringContaining("09/Mar") },
      clients: [{ client: "10.0.0.1", firstSeen: expect.stringContaining("02/Apr") }, { client: "10.0.0.2" }],
    },
    { host: "www.wikipedia.org", verdict: "benign", site: { kind: "established" } },
  ]);
});

test("a client's row shows what no single request does", async () => {
  const lines = [
    ...Array.from({ length: 30 }, (_, index) => logLine(`POST ${index % 2 ? "/" : ""}/about HTTP/1.1`, "192.0.2.1")),
    ...Array.from({ length: 25 }, (_, index) => logLine(`GET /news/${index} HTTP/1.1`, "192.0.2.2", 404)),
    logLine("GET /get?file=../../../../etc/passwd HTTP/1.1", "192.0.2.3"),
    logLine("GET /about HTTP/1.1", "192.0.2.4"),
  ];
  expect(await grouped("client", lines.join("\n"))).toMatchObject([
    { client: "192.0.2.3", verdict: "malicious", kinds: { traversal: 1 } },
    { client: "192.0.2.1", patterns: [{ message: "30 posts to /about." }] },
    { client: "192.0.2.2", patterns: [{ message: "25 different paths were not found." }] },
    { client: "192.0.2.4", verdict: "benign", patterns: [] },
  ]);
});

test("clients give the same rows when they are too many to hold as objects", async () => {
  const requests = ["GET /about", "POST /about", "GET /get?file=../../../../etc/passwd", "GET /news/"];
  const lines = Array.from({ length: 3000 }, (_, index) => {
    const client = index % 3 ? index % 7 : index % 401;
    const request = `${requests[client % 4]}${client % 4 === 3 ? index : ""} HTTP/1.1`;
    const line = logLine(request, `10.0.${client >> 8}.${client & 255}`, [200, 403, 200, 404][client % 4]);
    return index % 500 === 9 ? "no line of the log" : line.replace("03/Mar", `${10 + (index % 17)}/Mar`);
  });
  const [held, packed] = [new ClientGroups(), new ClientGroups(5)];
  for await (const batch of classifier.scan({ name: "log", content: lines.join("\n") })) {
    for (const groups of [held, packed]) groups.add(batch);
  }
  expect(held.list()).toHaveLength(402);
  expect(packed.list()).toEqual(held.list());
});

test.each(GROUP_BY)(
  "by %s, every row is in one group, what was not read is not benign, and CSV stays text",
  async (by) => {
    const rows = await grouped(
      by,
      eml({ text: HONEST }).replace("Action needed", "=1+2"),
      logLine("GET / HTTP/1.1"),
      "\0\0\0\0",
    );
    expect(rows.reduce((sum, row) => sum + row.rows, 0)).toBe(3);
    expect(rows.filter(({ outcomes }) => outcomes.error > 0)).toMatchObject([{ verdict: "unknown" }]);
    const cells = Papa.parse(groupsToCsv(by, rows), { skipEmptyLines: true }).data;
    expect(cells).toHaveLength(rows.length + 1);
    expect(cells.flat().filter((cell) => cell.startsWith("="))).toEqual([]);
  },
);

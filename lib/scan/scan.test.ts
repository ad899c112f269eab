import { afterAll, expect, test, vi } from "vitest";
import { loadClassifier } from "../host/load-classifier";
import { readFiles } from "../readers/read-file";
import { inChunks } from "../readers/streams";
import { eml, logLine } from "../readers/test-files";
import { scan } from "./scan";
import { Tally } from "./tally";

const classifier = await loadClassifier();
afterAll(() => classifier.close());

async function scanned(...contents: string[]) {
  const files = contents.map((content, index) => ({ name: `file${index}`, bytes: inChunks(Buffer.from(content)) }));
  const classify = vi.fn(classifier.classify);
  const tally = new Tally();
  const rows = [];
  for await (const batch of scan(readFiles(files), { ...classifier.current, classify }, 2)) {
    tally.add(batch);
    rows.push(...batch.rows);
  }
  return { rows, summary: tally.summary(), scored: classify.mock.calls.flatMap(([submissions]) => submissions) };
}

test("a row is the classifier's result and its source, in the order of the input", async () => {
  const [first, last] = await classifier.classify([{ url: "hxxps://a[.]example/x" }, { url: "b.example" }]);
  const { rows } = await scanned("hxxps://a[.]example/x\nnot a url\nb.example");
  expect(rows).toEqual([
    { ...first, source: { file: "file0", line: 1 } },
    { error: expect.objectContaining({ code: "not-a-url" }), input: "not a url", source: { file: "file0", line: 2 } },
    { ...last, source: { file: "file0", line: 3 } },
  ]);
});

test("a repeat is scored once, across batches and files, and still gets its row", async () => {
  const { rows, scored } = await scanned("a.example\nb.example\n".repeat(600), "b.example");
  expect(scored).toEqual([{ url: "a.example" }, { url: "b.example" }]);
  expect(rows).toHaveLength(1201);
  expect(rows[1199]).toMatchObject({ host: "b.example", source: { line: 1200 } });
});

test("rows keep their order where a later chunk is answered first", async () => {
  const urls = Array.from({ length: 1200 }, (_, index) => `site-${index}.example`);
  const answers = [];
  // Holds every answer back until all three chunks are asked for, and then gives them last first.
  const classify = (submissions) =>
    new Promise((resolve) => {
      answers.unshift(async () => resolve(await classifier.classify(submissions)));
      if (answers.length === 3) answers.reduce((done, answer) => done.then(answer), Promise.resolve());
    });
  const hosts = [];
  const file = { name: "list.txt", bytes: inChunks(Buffer.from(urls.join("\n"))) };
  for await (const { rows } of scan(readFiles([file]), { ...classifier.current, classify }, 2))
    hosts.push(...rows.map(({ host }) => host));
  expect(hosts).toEqual(urls);
});

test("a log is summed up by client and by kind of attack", async () => {
  const [traversal, xss] = ["/get?file=../../../../etc/passwd", "/search?q=<script>alert(1)</script>"];
  const { rows, summary } = await scanned(
    [
      logLine("GET //about HTTP/1.1", "192.0.2.1"),
      logLine(`GET ${xss} HTTP/1.1`, "192.0.2.2"),
      ...[traversal, traversal, xss].map((target) => logLine(`GET ${target} HTTP/1.1`, "192.0.2.3")),
      ...[logLine("OPTIONS * HTTP/1.0"), "", "garbage"],
    ].join("\n"),
  );
  expect(rows[0]).toMatchObject({ url: "//about", host: null, method: "GET" });
  expect(summary).toMatchObject({
    outcomes: { benign: 1, skipped: 1, error: 1 },
    passed: { blank: 1 },
    unreadFiles: 0,
  });
  expect(summary.clients.map(({ key, commonest }) => `${key} ${commonest.join(" ")}`)).toEqual([
    "192.0.2.3 traversal,2 xss,1",
    "192.0.2.2 xss,1",
  ]);
  expect(summary.kinds).toContainEqual({ key: "traversal", count: 2, commonest: [[traversal, 2]] });
});

test.each([
  ["https://bank.example/login", "https://evil.example/", true],
  ["Sign in at bank.example now", "https://evil.example/", true],
  ["alice.github.io", "https://mallory.github.io/", true],
  ["bank.example", "javascript:go()", true],
  ["www.bank.example", "https://login.bank.example/", false],
  ["bank.example", "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fbank.example%2F", false],
  ["Open report.pdf", "https://files.example/", false],
])("the text %s over a link to %s misleads: %s", async (text, href, misleads) => {
  const { rows, summary } = await scanned(eml({ html: `<a href="${href}">${text}</a>` }));
  expect(JSON.stringify(rows).includes("misleading-link-text")).toBe(misleads);
  expect(summary.misleadingLinks).toBe(Number(misleads));
});

test("a password is masked in a row that could not be judged", async () => {
  const { rows } = await scanned("https://me:secret@bad^host/\nme:secret@a.example\nb.example\nc.example");
  expect(rows[0]).toMatchObject({ input: "https://me:***@bad^host/" });
  expect(JSON.stringify(rows)).not.toContain("secret");
});

test.each([
  ["a carried link", "https://a.example/out?to=https%3A%2F%2Fme%3Asecret%40b.example%2F"],
  ["a carried link of a bad URL", "https://bad^host/?to=https%3A%2F%2Fme%3Asecret%40b.example%2F\nb.example"],
  ["a long password", `https://me:${"secret".repeat(200)}@bad^host/\nb.example`],
  ["a row with too many cells", "id,url\n1,https://me:secret,secret@a.example/"],
  [
    "a log's bad line",
    `${logLine("GET /?to=ftp://me:secret@a.example HTTP/1.1")}\nfetch https://me:secret@a.example failed`,
  ],
  ["a key of JSON", '{"https://me:secret@a.example/":{"next":"b.example"}}'],
  ["a subject", eml({}).replace("Action needed", "Open https://me:secret@a.example/")],
])("a password is masked in %s", async (_, content) => {
  const batches = [];
  for await (const batch of scan(
    readFiles([{ name: "a", bytes: inChunks(Buffer.from(content)) }]),
    classifier.current,
  )) {
    batches.push(batch);
  }
  expect(JSON.stringify(batches)).toContain("***");
  expect(JSON.stringify(batches)).not.toContain("secret");
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { zipSync } from "fflate";
import Papa from "papaparse";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { readTarget } from "../../core/input/read-target";
import { loadClassifier } from "../load-classifier";
import { readFeed } from "./read-feed";

const folder = mkdtempSync(join(tmpdir(), "misp-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content, list = "block") {
  writeFileSync(join(folder, "feed"), content);
  const warn = vi.fn();
  const { lists, entries } = await readFeed(join(folder, "feed"), { name: "feed", list }, warn);
  const blocks = (url) => lists.some((each) => each.match(readTarget({ url })));
  return { blocks, entries, warnings: warn.mock.calls.flat() };
}

const attribute = (type, value, more = {}) => ({
  ...{ uuid: "5f0c3a52-7a1e-4c55-9d0b-1d2f3a4b5c6d", event_id: "7", category: "Network activity", type, value },
  ...{ comment: "", to_ids: true, deleted: false, ...more },
});
const ATTRIBUTES = [
  attribute("url", "https://kit.example/a,b?c=1|2"),
  attribute("domain", "Domain.example", {
    comment: 'Seen in "May":\nx,7,Network activity,domain,comment.example,,1,0\n',
  }),
  attribute("hostname", "a.host.example"),
  attribute("domain|ip", "pair.example|192.0.2.1"),
  attribute("hostname|port", "port.example|8443"),
  attribute("ip-dst|port", "2001:db8::1|443"),
  attribute("ip-src", "192.0.2.2"),
  attribute("uri", "http://uri.example/my file"),
  attribute("uri", "/gate.php"),
  attribute("domain", "context.example", { to_ids: false }),
  attribute("domain", "deleted.example", { deleted: true }),
  attribute("link", "https://report.example/may"),
  attribute("filename", "invoice.zip"),
  attribute("filename|md5", "setup.app|d41d8cd98f00b204e9800998ecf8427e"),
  attribute("email-src", "it@mail.example"),
];
const BLOCKED = [
  ...["kit.example/a,b?c=1|2", "x.domain.example", "a.host.example", "pair.example", "http://192.0.2.1/"],
  ...["port.example:8443", "http://[2001:db8::1]/", "http://192.0.2.2/", "uri.example/my%20file"],
];
const OPEN = ["kit", "host", "comment", "context", "deleted", "mail", "proposed", "related", "withdrawn"]
  .map((name) => `${name}.example`)
  .concat("report.example/may", "http://invoice.zip", "http://setup.app");

const asRow = (each) => ({ ...each, to_ids: Number(each.to_ids), deleted: Number(each.deleted) });
const csvOf = (attributes, options?) => `${Papa.unparse(attributes.map(asRow), { newline: "\n", ...options })}\n\n`;
const searchOf = (attributes) => ({
  response: {
    Attribute: attributes.map((each) => ({ ...each, Event: { id: "7", info: "May" }, Object: { id: "3" } })),
  },
});
const eventOf = (attributes) => ({
  Event: {
    info: "May",
    Attribute: attributes
      .slice(2)
      .map((each) => ({ ...each, ShadowAttribute: [attribute("domain", "proposed.example")] })),
    Object: [
      { name: "url", Attribute: attributes.slice(0, 2), deleted: false },
      { name: "url", Attribute: [attribute("domain", "withdrawn.example")], deleted: true },
    ],
    ShadowAttribute: [attribute("domain", "proposed.example")],
    RelatedEvent: [{ Event: { info: "April", Attribute: [attribute("domain", "related.example")] } }],
  },
});
const [json, pretty] = [JSON.stringify, (value) => JSON.stringify(value, null, 4)];
const halves = [ATTRIBUTES.slice(0, 4), ATTRIBUTES.slice(4)];

test.each([
  ["its CSV", csvOf(ATTRIBUTES)],
  ["its CSV in two pages", halves.map((half) => csvOf(half)).join("")],
  [
    "its CSV from a spreadsheet",
    `\ufeffMay\r\n\r\n${Papa.unparse(ATTRIBUTES, { delimiter: ";" }).replace("to_ids", "To IDS").replaceAll("true", "TRUE")}`,
  ],
  ["its CSV in UTF-16", Buffer.from(`\ufeff${csvOf(ATTRIBUTES, { delimiter: "\t" })}`, "utf16le")],
  ["a search for attributes", json(searchOf(ATTRIBUTES))],
  ["a search for events", gzipSync(json({ response: halves.map(eventOf) }))],
  ["a search for objects", json({ response: halves.map((Attribute) => ({ Object: { name: "url", Attribute } })) })],
  ["an event of a feed", pretty(eventOf(ATTRIBUTES))],
  ["an event without its wrapper", pretty(eventOf(ATTRIBUTES).Event)],
  ["a feed's files, joined", [{ "5f0c": { info: "May" } }, ...halves.map(eventOf)].map((each) => json(each)).join("")],
  ["a feed's files, zipped", zipSync({ ...halves.map((half) => Buffer.from(pretty(eventOf(half)))) })],
  ["a bare list of attributes", json(ATTRIBUTES.map((each) => ({ ...each, to_ids: each.to_ids ? "1" : "0" })))],
])("%s blocks the addresses that have to_ids, and nothing else", async (_, content) => {
  const { blocks, entries, warnings } = await read(content);
  expect([...BLOCKED, ...OPEN].filter(blocks)).toEqual(BLOCKED);
  expect({ entries, warnings }).toEqual({ entries: BLOCKED.length, warnings: [] });
});

test("whatever the other fields hold, CSV and JSON block the same", async () => {
  const comment = fc.string({ unit: fc.constantFrom('"', ",", "\n", ";", "1", "domain", "x.example", " ") });
  const rows = fc.array(fc.record({ comment, to_ids: fc.boolean() }), { minLength: 1 });
  const property = fc.asyncProperty(rows, async (all) => {
    const attributes = all.map((more, at) => attribute("domain", `a${at}.example`, more));
    for (const content of [csvOf(attributes, { quotes: true }), json(searchOf(attributes))]) {
      const { blocks, entries } = await read(content);
      expect(attributes.map(({ value }) => blocks(value))).toEqual(all.map(({ to_ids }) => to_ids));
      expect(entries).toBe(all.filter(({ to_ids }) => to_ids).length);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("what can never match is counted, however much of the export it is", async () => {
  const odd = [attribute("ip-dst", "10.0.0.0/8"), attribute("domain", "b.example", { to_ids: "perhaps" })];
  const { entries, warnings } = await read(Papa.unparse([attribute("domain", "a.example"), ...odd]));
  expect({ entries, warnings }).toEqual({ entries: 1, warnings: [expect.stringMatching(/2 of 3 entries .* line 3/)] });
});

test.each([json({ response: [] }), json(searchOf([])), csvOf([attribute("domain", "a.example", { to_ids: false })])])(
  "an export with nothing to block says so: %#",
  async (content) => expect((await read(content)).warnings).toEqual([expect.stringContaining("blocks nothing")]),
);

test.each([
  [
    json({ name: "Authentication failed.", message: "Authentication failed.", url: "/events" }),
    "no event or attribute",
  ],
  ["uuid,type,value\n1,domain,a.example\n", "needs the column to_ids"],
])("%s is refused", (content, cause) => expect(read(content)).rejects.toThrow(new RegExp(`feed: .*${cause}`)));

test("an export is no allow feed", () => expect(read(csvOf(ATTRIBUTES), "allow")).rejects.toThrow("blockFeeds"));

test.each([
  ["CSV", csvOf],
  ["JSON", (attributes) => json(searchOf(attributes))],
])("a download of %s that stops halfway loses no entry, and the next whole one counts", async (_, write) => {
  const [feed, policy] = [join(folder, "live"), join(folder, "policy.json")];
  writeFileSync(feed, write(ATTRIBUTES));
  writeFileSync(policy, json({ blockFeeds: ["live"] }));
  const warn = vi.fn();
  const classifier = await loadClassifier({ policy, warn });
  onTestFinished(classifier.close);
  const isBlocked = async (url) => (await classifier.classify([{ url }]))[0].probability === 1;

  const next = write([attribute("domain", "new.example"), ...ATTRIBUTES]);
  writeFileSync(feed, next.slice(0, next.indexOf("a.host.example") + 2));
  await expect.poll(() => warn.mock.calls.join(), { timeout: 60_000 }).toMatch(/cut short.*previous entries stay/s);
  for (const url of BLOCKED) expect(await isBlocked(url), url).toBe(true);
  writeFileSync(feed, next);
  await expect.poll(() => isBlocked("new.example"), { timeout: 60_000 }).toBe(true);
});

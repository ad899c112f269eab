import { isIP } from "node:net";
import { EcsFlat, EcsVersion } from "@elastic/ecs";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { loadClassifier } from "../../host/load-classifier";
import { SERVER_LOGS } from "../../readers/log/test-logs";
import { readFiles } from "../../readers/read-file";
import { inChunks } from "../../readers/streams";
import { eml, logLine } from "../../readers/test-files";
import { GROUP_BY, groupsBy } from "../groups/groups";
import { scan } from "../scan";
import { groupEvents, rowEvents } from "./events";
import { dateOf } from "./fields";

const classifier = await loadClassifier();
afterAll(() => classifier.close());

const isString = (value) => typeof value === "string";
const TYPES = {
  ...{
    keyword: isString,
    wildcard: isString,
    match_only_text: isString,
    long: Number.isInteger,
    float: Number.isFinite,
  },
  ip: (value) => isIP(value) > 0 && !value.includes("%"),
  date: (value) => /^\d{4}-/.test(value) && new Date(value).toISOString() === value,
  object: (value) => Object.values(value).every(isString),
};

/** Each field must be in Elastic's schema, and have its type, its shape and one of its allowed values. */
function check(value, name = "") {
  const field = EcsFlat[name];
  if (!field) {
    expect(value?.constructor === Object && Object.keys(value).length > 0, `${name} is a set of fields`).toBe(true);
    return Object.entries(value).forEach(([key, inner]) => check(inner, name ? `${name}.${key}` : key));
  }
  expect(Array.isArray(value), `${name} is a list`).toBe(field.normalize.includes("array"));
  for (const each of [value].flat()) {
    expect(TYPES[field.type](each), `${name} = ${each} is of type ${field.type}`).toBe(true);
    if (field.allowed_values) expect(field.allowed_values.map(({ name }) => name)).toContain(each);
  }
}

/** The events of the rows, and of each kind of group, all checked. */
async function eventsOf(...contents) {
  const files = contents.map((content, at) => ({ name: `file${at}`, bytes: inChunks(Buffer.from(content)) }));
  const batches = [];
  for await (const batch of scan(readFiles(files), classifier.current)) batches.push(batch);
  const all = { rows: batches.flatMap(({ rows, messages }) => rowEvents(rows, messages)) };
  for (const by of GROUP_BY) {
    const groups = groupsBy(by);
    for (const batch of batches) groups.add(batch);
    all[by] = groupEvents(by, groups.list());
  }
  const written = JSON.parse(JSON.stringify(all));
  for (const event of Object.values(written).flat()) {
    check(event);
    expect([event.ecs.version, typeof event["@timestamp"]]).toEqual([EcsVersion, "string"]);
    for (const { name, expected_event_types } of EcsFlat["event.category"].allowed_values)
      if (event.event.category.includes(name))
        expect(expected_event_types).toEqual(expect.arrayContaining(event.event.type));
  }
  return written;
}

test("an attack in a log is an alert, at the log's time and with its path untouched", async () => {
  const { rows, client } = await eventsOf(
    logLine("GET //a/../get?file=../../../../etc/passwd HTTP/1.1", "2001:db8::7", 404),
  );
  expect(rows).toMatchObject([
    {
      "@timestamp": "2026-03-03T10:00:00.000Z",
      event: { kind: "alert", category: ["web", "intrusion_detection"], severity: 73, dataset: "sentinel.url" },
      labels: { verdict: "malicious", attack: "traversal", line: "1" },
      url: { path: "//a/../get", query: "file=../../../../etc/passwd" },
      http: { request: { method: "GET" }, response: { status_code: 404 } },
      source: { ip: "2001:db8::7" },
      log: { file: { path: "file0" } },
    },
  ]);
  expect(client).toMatchObject([
    { source: { ip: "2001:db8::7" }, event: { kind: "alert", start: "2026-03-03T10:00:00.000Z" } },
  ]);
});

test("a link has its parts and no password, and its id is the same in another scan", async () => {
  const list = "https://me:secret@www.wikipedia.org:8443/a?b#c\nexample.org:8080/x\nhttp://[2001:db8::1]/";
  const [{ rows }, again] = [await eventsOf(list), await eventsOf(list)];
  expect(rows).toMatchObject([
    {
      url: {
        scheme: "https",
        domain: "www.wikipedia.org",
        registered_domain: "wikipedia.org",
        port: 8443,
        path: "/a",
        query: "b",
        fragment: "c",
      },
    },
    { url: { domain: "example.org", port: 8080, path: "/x" }, related: { hosts: ["example.org"] } },
    { url: { domain: "[2001:db8::1]" }, related: { ip: ["2001:db8::1"] } },
  ]);
  expect(JSON.stringify(rows)).not.toContain("secret");
  expect(new Set([...rows, ...again.rows].map(({ event }) => event.id)).size).toBe(3);
});

test("a mail and its links name the sender, and the sender's date is not the event's", async () => {
  const mail = `Date: Tue, 3 Mar 2015 10:00:00 +0100\r\n${eml({ text: "Sign in at https://paypa1.com/signin" })}`;
  const { rows, message } = await eventsOf(mail);
  const email = {
    from: { address: ["it@sender.example"] },
    subject: "Action needed",
    origination_timestamp: "2015-03-03T09:00:00.000Z",
  };
  for (const event of [...rows, ...message]) {
    expect(event).toMatchObject({
      email,
      event: { kind: "alert", category: ["email", "intrusion_detection"], created: event["@timestamp"] },
    });
  }
  expect([rows.length, message.length]).toEqual([1, 1]);
});

test("what was not read is an event too, and has no score", async () => {
  const { rows } = await eventsOf("%PDF-1.7", `${logLine("OPTIONS * HTTP/1.1")}\njunk`);
  expect(rows.map(({ event, error, labels }) => [event.kind, error?.code, labels.verdict, event.risk_score])).toEqual([
    ["pipeline_error", "unreadable-file", "error", undefined],
    ["event", undefined, "skipped", undefined],
    ["pipeline_error", "bad-row", "error", undefined],
  ]);
});

test.each(Object.entries(SERVER_LOGS))("a request in %s has its time and its client", async (_, write) => {
  const { rows } = await eventsOf(write([{ path: "/a" }]));
  expect(rows).toMatchObject([
    { "@timestamp": expect.stringMatching(/^\d{4}-03-0[234]T/), source: { ip: "192.0.2.1" } },
  ]);
});

test("whatever a log holds, each field has its type", async () => {
  const odd = (...usual) => fc.oneof(fc.constantFrom(...usual), fc.string());
  const record = fc.record({
    remote_addr: odd("client.example", "fe80::1%eth0", "[::1]:80", "192.0.2.1, 192.0.2.2", "192.0.2.01", "-"),
    time: odd("0", "Mar 99 10:00:00", "+275760-09-13T00:00:00Z", "0000-01-01 00:00:00", "3/4/2026 10:00:00 AM"),
    status: odd("000", "200", "-"),
    method: fc.constantFrom("GET", "CONNECT"),
    url: fc.oneof(fc.webUrl({ withQueryParameters: true }), odd("a.example:443", "javascript:alert(1)", "?a", "/")),
  });
  const property = fc.asyncProperty(fc.array(record, { minLength: 2 }), async (records) => {
    const { rows } = await eventsOf(records.map((each) => JSON.stringify(each)).join("\n"));
    expect(rows.length).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  ["03/Mar/2026:10:00:00 +0100", "2026-03-03T09:00:00.000Z"],
  ["2026-03-03 10:00:00,250", "2026-03-03T15:00:00.250Z"],
  ["03-Mar-2026 10:00:00.120", "2026-03-03T15:00:00.120Z"],
  ["Jan  1 10:00:00", "2027-01-01T15:00:00.000Z"],
  ["Dec 31 10:00:00", "2026-12-31T15:00:00.000Z"],
  ["3/4/2026 10:00:00 AM", undefined],
  ["10:00:00", undefined],
  ["17", undefined],
])("in New York on 2 January 2027, %s is %s", (time, date) => {
  vi.stubEnv("TZ", "America/New_York");
  vi.setSystemTime("2027-01-02T12:00:00Z");
  const read = dateOf(time);
  vi.unstubAllEnvs().useRealTimers();
  expect(read).toBe(date);
});

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { createGuard } from "../middleware";
import { print } from "./print";
import { tuneCommand } from "./tune-command";

vi.mock("./print");

const SQL = "1' UNION SELECT username,password FROM users--";
const XSS = "<script>alert(document.cookie)</script>";
const encoded = encodeURIComponent;
const folder = mkdtempSync(join(tmpdir(), "tune-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => (vi.restoreAllMocks(), vi.unstubAllEnvs()));

function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function tune(content, flags = {}) {
  const out = vi.mocked(print).mockClear();
  const error = vi
    .spyOn(console, "error")
    .mockImplementation(() => {})
    .mockClear();
  await tuneCommand([save("recording", content)], flags);
  return { policy: JSON.parse(out.mock.calls[0][0]), said: error.mock.calls.join("\n") };
}

/** The guard's lines, and which of the requests it refuses. */
async function guarded(requests, policy = {}, host?) {
  const warn = vi
    .spyOn(console, "warn")
    .mockImplementation(() => {})
    .mockClear();
  const guard = await createGuard({ policy: save("drafted.json", JSON.stringify(policy)), host });
  const refused = [];
  for (const { url, ...init } of requests)
    refused.push(Boolean(await guard(new Request(`http://app.example${url}`, init))));
  await guard.close();
  return { refused, lines: warn.mock.calls.join("\n") };
}

const post = (url, type, body) => ({ method: "POST", url, headers: { "content-type": `application/${type}` }, body });
const get = (url, headers = {}) => ({ method: "GET", url, headers });
function work(repository, row) {
  const file = `/${repository}/src/branch/main/${encoded(`${SQL}.sql`)}`;
  const cells = [...Array(row).fill({}), { source: XSS }];
  return [
    post(`/${repository}/issues/${row}/comments`, "x-www-form-urlencoded", `title=Slow&content=${encoded(SQL)}`),
    post(`/api/contents/${repository}/plan.ipynb`, "json", JSON.stringify({ content: { cells } })),
    get(`/${repository}/search?q=${encoded(SQL)}`),
    get(file),
    get("/assets/app.js", { referer: `http://app.example${file}` }),
  ];
}
const WORK = work("ann/shop", 2);
const ATTACKS = [
  ...WORK.map((request) => ({ ...request, headers: { ...request.headers, "x-id": SQL } })),
  ...WORK.map((request) => ({
    ...request,
    url: `${request.url}${request.url.includes("?") ? "&" : "?"}id=${encoded(SQL)}`,
  })),
  { ...WORK[0], body: `title=${encoded(SQL)}` },
  { ...WORK[0], url: "/user/login" },
  { ...WORK[1], body: JSON.stringify({ content: { cells: [{ id: XSS }] } }) },
  get(`/ann/shop/search?q=${encoded(XSS)}`),
  get("/.env"),
];

const csvOf = (requests, delimiter = ",") =>
  Papa.unparse(
    requests.map(({ headers, body = "", ...rest }) => ({ ...rest, headers: JSON.stringify(headers), body })),
    { delimiter },
  );
const harOf = (requests) => {
  const entries = requests.map(({ method, url, headers, body }) => ({
    request: {
      ...{ method, url: url.startsWith("/") ? `https://app.example${url}` : url, postData: body && { text: body } },
      headers: Object.entries({ ":path": url, ...headers }).map(([name, value]) => ({ name, value })),
    },
  }));
  return JSON.stringify({ log: { version: "1.2", entries } }, null, 2);
};

describe("of one's own work", () => {
  test.each([
    ["a CSV", () => csvOf(WORK)],
    [
      "a packed CSV from a spreadsheet",
      () => gzipSync(`\ufeffMonday\r\n\r\n${csvOf(WORK, ";").replace("url", "URL")}`),
    ],
    ["a HAR", () => harOf([...WORK, get(`https://ads.example/?id=${encoded(SQL)}`)])],
    [
      "a guard's lines in a journal",
      async () => (await guarded(WORK)).lines.replace(/^/gm, "Jan 04 09:00:00 web node[7]: "),
    ],
  ])("%s gives a policy that passes it, and its like, and no attack beside it", async (_, record) => {
    expect((await guarded(WORK)).refused).not.toContain(false);
    const { policy, said } = await tune(await record(), { trusted: true });
    expect((await guarded([...WORK, ...work("team-7/docs", 11)], policy)).refused).not.toContain(true);
    expect((await guarded(ATTACKS, policy)).refused).not.toContain(false);
    expect(policy.exempt).toContainEqual({
      path: "/api/contents/**",
      location: "body",
      parameter: "content.cells[*].source",
    });
    expect(said).toMatch(
      /query field q, at and below \/\*\/\*\/search\n +Saw +1 request.*\n +Opens +it to SQL injection/,
    );
    expect(said).not.toMatch(/UNION|<script/);
  });

  test("the policy in force is kept, and what it covers is not drafted again", async () => {
    const written = { block: ["Bad[.]example"], exempt: [{ parameter: "content" }] };
    vi.stubEnv("SENTINEL_POLICY", save("policy.json", JSON.stringify(written)));
    const { policy } = await tune(csvOf(WORK.slice(0, 3)), { trusted: true, host: "App.example" });
    const drafted = { host: "app.example", path: "/*/*/search", location: "query", parameter: "q", kind: ["sqli"] };
    expect(policy).toEqual({ ...written, exempt: [...written.exempt, drafted] });
  });

  test("a body whose fields have no certain names is exempt as a whole, and a climb is said to stay blocked", async () => {
    const requests = [
      post("/query", "x-www-form-urlencoded", JSON.stringify({ sql: SQL })),
      get("/a/..%2f..%2f..%2fetc/passwd"),
    ];
    const { policy, said } = await tune(csvOf(requests), { trusted: true });
    expect((await guarded(requests, policy)).refused).toEqual([false, true]);
    expect(said).toMatch(/stay blocked.*: 1\./);
  });
});

describe("of a log that may hold attackers", () => {
  const SEARCH = `/search?q=${encoded(SQL)}`;
  const line = (client, url, status = 200, referer = "https://shop.example/") =>
    `192.0.2.${client} - - [04/Jan/2027:09:00:00 +0000] "GET ${url} HTTP/1.1" ${status} 512 "${referer}" "Mozilla/5.0"\n`;
  const browsing = (client) => ["/", "/about", "/app.css"].map((url) => line(client, url)).join("");
  const logOf = (count, write) => Array.from({ length: count }, (_, client) => write(client)).join("");

  test("what many ordinary clients were served is exempt", async () => {
    const { policy } = await tune(logOf(8, (client) => browsing(client) + line(client, SEARCH)) + line(99, "/.env"));
    expect(policy.exempt).toEqual([{ path: "/search", location: "query", parameter: "q", kind: ["sqli"] }]);
  });

  test.each([
    ["many who send nothing else", logOf(50, (client) => line(client, SEARCH))],
    ["one client, many times", browsing(1) + line(1, SEARCH).repeat(2) + browsing(1).repeat(50)],
    ["many who were refused", logOf(50, (client) => browsing(client) + line(client, SEARCH, 404))],
    ["many who were only redirected", logOf(50, (client) => browsing(client) + line(client, SEARCH, 301))],
    [
      "many who came by another site's link",
      logOf(50, (client) => browsing(client) + line(client, SEARCH, 200, "https://forum.example/")),
    ],
    [
      "scanners on a site that serves every path",
      logOf(50, (client) => browsing(client) + line(client, "/.env") + line(client, SEARCH)),
    ],
  ])("%s are no evidence", async (_, log) => {
    const { policy, said } = await tune(log);
    expect([policy.exempt, said]).toEqual([[], expect.stringContaining("Not exempt")]);
  });
});

test.each([
  ["", /No request/],
  ["Dear all,\nthe site is up.\n", /No request/],
  ['{"log": {"entries": [{"request": ', /not a whole one/],
  ["method,url,headers\nGET,/,Cookie: a\n", /row 2.*JSON object/],
])("%j is an error", async (content, message) => {
  await expect(tune(content)).rejects.toThrow(message);
});

test.skipIf(process.platform === "win32")("it fails where the disk does not take its policy", () => {
  // A limit on a file's size fails a write, as a full disk does.
  const command = 'ulimit -f 0; "$0" --import tsx scripts/sentinel.ts tune --trusted "$1" > "$2"';
  const paths = [save("work.csv", csvOf(WORK)), join(folder, "full.json")];
  const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
  const { status, stderr } = spawnSync("sh", ["-c", command, process.execPath, ...paths], { env, encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("EFBIG") });
});

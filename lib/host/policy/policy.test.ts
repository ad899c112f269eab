import { mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { requestParts } from "../../core/features/request/parts";
import { readTarget } from "../../core/input/read-target";
import { judgeWithScores } from "../../core/verdict/fixtures";
import { Policy } from "../../core/policy/policy";
import { inSharedMemory } from "../shared-memory";
import { watchPolicy } from "./watch-policy";

const PATIENTLY = { timeout: 10_000, interval: 10 };

async function start(settings, feed = "") {
  const folder = await mkdtemp(join(tmpdir(), "policy-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "policy.json");
  await writeFile(path, typeof settings === "string" ? settings : JSON.stringify(settings));
  await writeFile(join(folder, "feed.txt"), feed);
  const warn = vi.fn();
  const watched = await watchPolicy(path, { intervalMs: 10, warn });
  onTestFinished(watched.close);
  // As the server's workers get it, with a check that it says the same as on the thread that read it.
  const judge = (url, link, request = 0) => {
    const own = judgeWithScores(url, { link, request }, watched.current);
    watched.current.moveTo(inSharedMemory);
    expect(judgeWithScores(url, { link, request }, Policy.from(structuredClone(watched.current)))).toEqual(own);
    return own;
  };
  // Only a link whose every hop is allowed stays benign at this score.
  const listed = (url) => {
    const { verdict, probability, reasons } = judge(url, 0.99);
    if (probability === 1) return "block";
    return verdict === "benign" && reasons.some(({ code }) => code === "policy-allow") ? "allow" : undefined;
  };
  return { folder, path, warn, watched, listed, judge };
}

describe("lists", () => {
  const lists = {
    allow: [
      "good.example",
      "*.corp.example",
      "*.github.io",
      "https://shared.example/ours/",
      "*.google.com",
      "bit.ly/ours",
    ],
    block: [
      "Bad[.]example",
      "bücher.example",
      "a.corp.example/hacked",
      "files.example/get?id=7",
      "l.facebook.com",
      "kit.storage.googleapis.com",
    ],
  };

  test.each([
    ["http://WWW.good.example./a", "allow"],
    ["tenant.good.example", undefined],
    ["good.example.evil.top", undefined],
    ["https://good.example@evil.top/", undefined],
    ["a.b.corp.example", "allow"],
    ["stranger.github.io", undefined],
    ["shared.example/ours/a?b", "allow"],
    ["shared.example/ours-not", undefined],
    ["shared.example/ours/../theirs", undefined],
    ["shared.example/ours/.%252e%2ftheirs", undefined],
    ["shared.example/ours/..;/theirs", undefined],
    ["www.google.com/url?q=https://evil.top/", undefined],
    ["good.example/out?to=https%3A%2F%2Fevil.top", undefined],
    ["good.example/login?next=https://a.corp.example/", "allow"],
    ["docs.google.com/forms/d/1", undefined],
    ["bit.ly/ours", "allow"],
    ["a.bad.example/b", "block"],
    ["notbad.example", undefined],
    ["xn--bcher-kva.example", "block"],
    ["a.corp.example//x/../%68acked/page", "block"],
    ["a.corp.example/hacked;a", "block"],
    ["files.example/get?id=7&utm_source=a", "block"],
    ["files.example/get?id=70", undefined],
    ["l.facebook.com/l.php?u=https://good.example/", "block"],
    ["good.example/out?to=https%3A%2F%2Fa.bad.example", "block"],
    ["other.example/collect?dl=https://bad.example/", "block"],
    ["storage.googleapis.com/kit/a.html", "block"],
  ])("%s: %s", async (url, list) => {
    expect((await start(lists)).listed(url)).toBe(list);
  });

  test("a result says that policy overrode the model, and an attack on an allowed site is still flagged", async () => {
    const { judge } = await start({ allow: ["paypa1.com"], block: ["bad.example"] });
    expect(judge("bad.example", 0.01)).toMatchObject({ probability: 1, reasons: [{ code: "policy-block" }] });
    expect(judge("paypa1.com", 0.99)).toMatchObject({ verdict: "benign", reasons: [{ code: "policy-allow" }] });
    expect(judge("paypa1.com/?id=1'--", 0.99, 0.9)).toMatchObject({
      verdict: "malicious",
      probability: expect.closeTo(0.9, 12),
    });
  });
});

test("an allow entry that has no effect is reported", async () => {
  const allow = [
    "*.googleapis.com",
    "*.co.uk",
    "bit.ly",
    "b.example",
    "*.a.example",
    "bit.ly/ours",
    "maps.googleapis.com",
  ];
  const { warn } = await start({ allow, block: ["b.example"], allowFeeds: ["feed.txt"] }, "a.example\n*.github.io");
  expect(warn.mock.calls.flat()).toEqual([
    ...allow.slice(0, 4).map((entry) => expect.stringContaining(`allowing ${entry} has no effect`)),
    expect.stringMatching(/1 of 2 entries allow nothing.* line 2/),
  ]);
});

test("the operator's brands are guarded, and their domains are not accused", async () => {
  const { judge } = await start({ brands: [{ name: "Acme", domains: ["www.acmebank.example", "paypall.com"] }] });
  for (const url of [
    "acrnebank.com",
    "acmebnak.com",
    "acmebank.example.evil.top",
    "acmebank-login.top",
    "acmebank-sso.com",
  ]) {
    expect(judge(url, 0.01).reasons).toMatchObject([{ code: "lookalike", brand: "Acme" }]);
  }
  expect(judge("paypall.com", 0.01).reasons).toMatchObject([{ code: "unfamiliar" }]);
});

test("an exemption covers its own host, path and parameter alone, and the result says so", async () => {
  const { watched, judge } = await start({ exempt: [{ host: "db.example", path: "/console/" }, { parameter: "sql" }] });
  const exempts = (url, parameter) =>
    watched.current.exemptionsOf({ target: readTarget({ url }) })({ location: "query", parameter });
  expect(exempts("db.example/console/run?q=a..b", "q")).toBe(true);
  expect(exempts("/search?sql=a", "sql")).toBe(true);
  for (const url of ["/console", "a.example/console", "db.example/consoles", "db.example/console/..%2fetc"]) {
    expect(exempts(url, null)).toBe(false);
  }
  expect(judge("a.example/?sql=select 1", 0).reasons).toMatchObject([
    { code: "policy-exempt" },
    { code: "unfamiliar" },
  ]);
  expect(judge("a.example/?q=select 1", 0).reasons).toMatchObject([{ code: "unfamiliar" }]);
});

test("an exemption of a parameter, a header or a cookie covers no namesake of another kind", async () => {
  const exempt = [{ parameter: "a" }, { header: "B" }, { cookie: "c" }, { path: "/open", header: "cookie" }];
  const { watched } = await start({ exempt });
  const exempted = (url) => {
    const target = readTarget({
      url: `${url}?a&a=1&b=1&c=1`,
      headers: { A: "1", b: "1", c: "1", Cookie: "a=1; b=1;c=1" },
    });
    const parts = requestParts(target).filter((part) => watched.current.exemptionsOf({ target })(part));
    return parts.map(({ location, parameter }) => `${location} ${parameter}`);
  };
  expect(exempted("/shut")).toEqual(["query a", "header b", "cookie c"]);
  expect(exempted("/open")).toEqual(["query a", "header b", "cookie a", "cookie b", "cookie c"]);
});

describe("a feed", () => {
  test("is read in the forms that feeds are published in, and its junk is reported", async () => {
    const lines = ["\ufeff# Feed", "", " A.example # note", "0.0.0.0 b.example c.example", "127.0.0.1 localhost"];
    lines.push("||d.example^", '"hxxp://e[.]example/x"', "10.0.0.0/8", "192.0.2.1,");
    const { listed, warn } = await start({ blockFeeds: ["feed.txt"], allow: ["c.example"] }, lines.join("\r\n"));
    for (const url of ["a.example", "b.example", "d.example", "e.example/x", "http://0xC0000201"]) {
      expect(listed(url)).toBe("block");
    }
    expect(["c.example", "e.example", "localhost"].map(listed)).toEqual(["allow", undefined, undefined]);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/feed.txt: 1 of 7 .* line 8/)]]);
  });

  test("has its lines counted rightly where a chunk of the file ends between a return and a line feed", async () => {
    const feed = `#${"-".repeat(64 * 1024 - 2)}\r\na.example\r\nb.example\r\n10.0.0.0/8\r\n`;
    const { warn } = await start({ blockFeeds: ["feed.txt"] }, feed);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("on line 4.")]]);
  });

  test("of adblock rules is read with its options, paths and exceptions", async () => {
    const rules = [
      "[Adblock Plus 2.0]",
      "! Title",
      "||a.example^$all",
      "@@||ok.a.example^",
      "||b.example/Kit/x.exe^$all",
    ];
    rules.push("||c.example/Get?id=1$document,popup", "||d.example/X$match-case", "|https://e.example/dir/*");
    rules.push("||f.example^$important", "@@||f.example^", "@@||a.example^$script", "@@||own.example^");
    rules.push("||g.example^$third-party", "||h.example/*.exe", "i.example##.banner");
    const { listed, warn } = await start({ blockFeeds: ["feed.txt"], block: ["own.example"] }, rules.join("\n"));
    const blocked = [
      "x.a.example",
      "cdn.b.example/kIT/X.EXE?v=1",
      "c.example/get?ID=1",
      "d.example/X",
      "e.example/dir/a",
    ];
    for (const url of [...blocked, "f.example", "own.example"]) expect(listed(url), url).toBe("block");
    for (const url of ["ok.a.example", "b.example/kit", "d.example/x", "g.example", "h.example", "i.example"]) {
      expect(listed(url), url).toBeUndefined();
    }
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/4 of 13 entries can never match.* line 11/)]]);
  });

  test("has its exceptions cancel no other feed's entries", async () => {
    const { folder, path, listed } = await start({ blockFeeds: ["feed.txt"] }, "||a.example^\n@@||a.example^");
    expect(listed("a.example")).toBeUndefined();
    await writeFile(join(folder, "other.txt"), "a.example");
    await writeFile(path, JSON.stringify({ blockFeeds: ["other.txt", "feed.txt"] }));
    await vi.waitFor(() => expect(listed("a.example")).toBe("block"), PATIENTLY);
  });

  const urlhaus =
    '####\r\n# id,dateadded,url,urlhaus_link\r\n"1","2026","http://a.example/x,y?a=1&b=2","https://haus.example/1/"';
  test.each([
    ["URLhaus's CSV", urlhaus],
    ["URLhaus's zip", zipSync({ "csv.txt": Buffer.from(urlhaus) })],
    [
      "PhishTank's gzip",
      gzipSync('phish_id,url,phish_detail_url\n1,"http://a.example/x,y?a=1&amp;b=2",http://haus.example/1'),
    ],
  ])("may be %s", async (_, feed) => {
    const { listed, warn } = await start({ blockFeeds: ["feed.txt"] }, feed);
    expect(["a.example/x,y?a=1&b=2", "a.example/x", "haus.example/1"].map(listed)).toEqual([
      "block",
      undefined,
      undefined,
    ]);
    expect(warn).not.toHaveBeenCalled();
  });

  test("that is a gzip cut short is refused", async () => {
    await expect(
      start({ blockFeeds: ["feed.txt"] }, gzipSync("a.example\n".repeat(99)).subarray(0, -9)),
    ).rejects.toThrow();
  });

  test.each([
    "<html>\n<h1>Not found</h1>\n",
    "url,kind\nhttp://a.example/x,phishing\nhttp://b.example/y,malware\n",
    Buffer.from("a.example\nb.example\n", "utf16le"),
  ])("is refused when it is something else: %#", async (feed) => {
    await expect(start({ blockFeeds: ["feed.txt"] }, feed)).rejects.toThrow(
      /feed.txt.* one domain or URL on each line/,
    );
  });
});

test.each([
  ["{", /policy.json.*JSON/],
  [{ blocks: [] }, /blocks/],
  [{ allow: ["not a domain"] }, /allow\[0\]/],
  [{ exempt: [{ host: "a.example" }] }, /a path or a parameter/],
  [{ blockFeeds: ["feed.txt"] }, /feed.txt is empty/],
  [{ exempt: [{ header: "a", cookie: "b" }] }, /only one of/],
  [{ exempt: [{ path: "/a", location: "path", parameter: "b" }] }, /a location alone/],
  [{ exempt: [{ path: "/a", kind: "sql" }] }, /kind/],
  [{ modes: { "a.example": "off" } }, /modes/],
  [{ blockFeeds: ["gone.txt"] }, /gone.txt/],
])("a policy that is broken at the start is refused: %j", async (settings, message) => {
  await expect(start(settings)).rejects.toThrow(message);
});

test("it follows a replaced file and a changed feed, and outlives a broken edit", { timeout: 60_000 }, async () => {
  const { folder, path, warn, watched, listed } = await start({ block: ["a.example"] });
  await writeFile(path, '{"block": [');
  await vi.waitFor(() => expect(warn).toHaveBeenCalledWith(expect.stringMatching(/previous policy/)), PATIENTLY);
  expect([listed("a.example"), watched.current.data.fault]).toEqual(["block", expect.stringContaining("policy.json")]);

  await writeFile(`${path}.new`, JSON.stringify({ blockFeeds: ["late.txt"] }));
  await rename(`${path}.new`, path);
  await vi.waitFor(
    () => expect(watched.current.data.feeds).toMatchObject([{ error: expect.stringContaining("late.txt") }]),
    PATIENTLY,
  );
  for (const domain of ["b.example", "cc.example"]) {
    await writeFile(join(folder, "late.txt"), domain);
    await vi.waitFor(() => expect(listed(domain)).toBe("block"), PATIENTLY);
  }
  expect([listed("a.example"), watched.current.data.fault]).toEqual([undefined, undefined]);
});

test.each(["\n", " \r\n\r\n", "<html>\n<h1>Too many requests</h1>\n", "https://com"])(
  "a feed that is replaced by %j keeps its entries, says so, and holds up nothing else",
  async (download) => {
    const { folder, path, watched, listed, judge } = await start({ blockFeeds: ["feed.txt"] }, "a.example\n");
    await writeFile(join(folder, "feed.txt"), download);
    await writeFile(join(folder, "other.txt"), "b.example\n");
    await writeFile(path, JSON.stringify({ block: ["c.example"], blockFeeds: ["feed.txt", "other.txt"] }));
    await vi.waitFor(() => expect(listed("c.example")).toBe("block"), PATIENTLY);

    expect(["a.example", "b.example", "shop.com"].map(listed)).toEqual(["block", "block", undefined]);
    expect(watched.current.data.feeds).toEqual([
      {
        name: "feed.txt",
        list: "block",
        entries: 1,
        modifiedAt: expect.any(String),
        error: expect.stringMatching(/^feed.txt/),
      },
      { name: "other.txt", list: "block", entries: 1, modifiedAt: expect.any(String) },
    ]);
    expect(judge("b.example", 0).reasons[0].message).toContain("other.txt");
  },
);

test.each([
  ["https://com\n", "shop.com"],
  ["co.uk\n", "shop.co.uk"],
  ["https://www.paypal.com", "www.paypal.com"],
  ["https://files.example", "files.example/report"],
])("a line that is cut off at %j blocks nothing", async (line, honest) => {
  const feed = `https://a.example/1\nhttps://a.example/2\nkit.zip\n${line}`;
  const { listed, warn } = await start({ blockFeeds: ["feed.txt"] }, feed);
  expect([honest, "a.example/2", "https://kit.zip/"].map(listed)).toEqual([undefined, "block", "block"]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("line 4"));
});

test.each([
  { parameter: "$.cells[*].source" },
  { parameter: "cells[].source" },
  { parameter: "?q=" },
  { path: "/users/:id/notes" },
  { path: "/repos/{owner}" },
  { path: "/files/.*" },
  { header: "X-Note: a" },
  { cookie: "id=7" },
])("the exemption %j gets a warning", async (entry) => {
  const { warn } = await start({ exempt: [entry, { path: "/*/*/src/**", parameter: "content.cells[*].source" }] });
  expect(warn.mock.calls).toEqual([[expect.stringContaining("will not match")]]);
});

import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_DOCUMENT_BYTES, MAX_NESTING } from "./limits";
import { readFile } from "./read-file";
import { eml, entriesOf, listing, logLine, workbook } from "./test-files";

const MIB = 1024 * 1024;

test.each([
  ["the start of a PDF", () => "%PDF-1.7", "unreadable-file"],
  ["the start of a picture", () => Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "unreadable-file"],
  ["a RAR archive", () => "Rar!\x1a\x07\x01\0\0\0", "unsupported-file"],
  ["half a workbook", () => workbook({ S: [["a.example"]] }).subarray(0, 500), "unreadable-file"],
  ["HTML nested without end", () => "<div>".repeat(100_000), "nested-too-deep"],
  ["a gzip bomb", () => gzipSync("a".repeat(20 * MIB)), "unpacked-too-large"],
  ["a gzip bomb in a gzip", () => gzipSync(gzipSync("a".repeat(20 * MIB))), "unpacked-too-large"],
  ["a zip bomb", () => workbook({ S: [] }, { "xl/strings.xml": " ".repeat(20 * MIB) }), "unpacked-too-large"],
  ["an oversized e-mail", () => eml({}) + " ".repeat(MAX_DOCUMENT_BYTES), "file-too-large"],
  [
    "gzip upon gzip",
    () => Array.from({ length: MAX_NESTING + 1 }).reduce<Buffer>((inner) => gzipSync(inner), Buffer.from("a.example")),
    "nested-too-deep",
  ],
])("%s is refused", async (_, content, code) => {
  expect(await listing(content())).toEqual([`!${code}`]);
});

test("JSON that is nested without end costs only its own line", async () => {
  const log = `{"a":1}\n${"[".repeat(500)}${"]".repeat(500)}\n{"url":"https://a.example/"}`;
  expect(await listing(log)).toEqual(["2 !unreadable-file", "3 https://a.example/"]);
});

test("a gzip that is cut short gives the lines that it has, and then an error", async () => {
  const log = Array.from({ length: 5000 }, (_, index) => logLine(`GET /${index} HTTP/1.1`)).join("\n");
  const rows = await listing(gzipSync(log).subarray(0, -100));
  expect([rows[0], rows.at(-1)]).toEqual(["1 /0", "!unreadable-file"]);
});

test("text is read as it comes, and closed when the caller stops", async () => {
  let isClosed = false;
  async function* endless() {
    try {
      for (;;) yield Buffer.from(`${logLine("GET / HTTP/1.1")}\n`.repeat(100));
    } finally {
      isClosed = true;
    }
  }
  for await (const entry of readFile({ name: "stdin", bytes: endless() })) {
    if ("source" in entry && entry.source.line === 2000) break;
  }
  await expect.poll(() => isClosed).toBe(true);
});

test("a damaged file never throws, and never goes without a row", async () => {
  const files = [
    workbook({ S: [["URL"], ["a.example"]] }),
    eml({ html: '<a href="//a.example">' }),
    gzipSync("id,url\n1,a.example"),
  ];
  const property = fc.asyncProperty(fc.constantFrom(...files), fc.nat(), fc.nat(255), async (file, at, byte) => {
    const damaged = Buffer.from(file);
    damaged[at % damaged.length] = byte;
    expect((await entriesOf(damaged)).some((entry) => "source" in entry)).toBe(true);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ["7z\xbc\xaf\x27\x1c\0\x04\0\0", "a .7z file"],
  ["MZ\x90\0\x03\0\0\0", "a .exe file"],
  ["\xd7\xcd\xc6\x9a\0\0\0\0", "a drawing"],
  ["\x05\0\0\0\x07\0\0\0", "binary data"],
  [[..."https://a.example/"].join("\0"), "text in UTF-16"],
])("a file that starts with %j is named as %s", async (start, kind) => {
  const [{ error }] = await entriesOf(Buffer.from(start, "latin1"));
  expect(error).toEqual({ code: "unsupported-file", message: expect.stringContaining(`This is ${kind}`) });
  expect(error.message.includes("UTF")).toBe(kind.includes("UTF"));
});

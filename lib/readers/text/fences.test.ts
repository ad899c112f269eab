import fc from "fast-check";
import { expect, test } from "vitest";
import { entriesOf, listing, logLine } from "../test-files";

const DATA = [
  ["csv", "method,url,body\nPOST,/login,user=1' OR '1'='1\nGET,a.example/x y,"],
  ["tsv", "id\tURL\n1\thttps://a.example/?q=1 OR 1=1\n2\tn/a"],
  ["json", '[\n  {\n    "method": "GET",\n    "uri": "/a?id=1"\n  },\n  "https:\\/\\/b.example\\/"\n]'],
  ["log", `${logLine("GET /a HTTP/1.1")}\n${logLine("GET /b HTTP/1.1")}`],
];

test.each(DATA)("%s in a fence is read as it is without one, at its own lines", async (language, data) => {
  const rowsOf = async (text: string, above = 0) =>
    (await entriesOf(text)).flatMap((entry) =>
      "source" in entry ? { ...entry, source: { ...entry.source, line: entry.source.line! - above } } : [],
    );
  const alone = await rowsOf(data);
  const property = fc.asyncProperty(
    fc.constantFrom("```", "````", "~~~"),
    fc.constantFrom("", language, language.toUpperCase()),
    fc.array(fc.constantFrom("", "Here it is:", "# Export"), { maxLength: 3 }),
    fc.constantFrom("\n", "\r\n"),
    async (mark, info, above, end) => {
      const text = [...above, mark + info, data, mark, "That is all."].join("\n").replaceAll("\n", end);
      expect(await rowsOf(text, above.length + 1)).toEqual(alone);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a program in a fence is prose, and a broken block costs only itself", async () => {
  const text = 'See a.example\n```sh\n/bin/sh\ncurl b.example/x\n```\n```json\n{"a":\n```\n```\nc.example';
  expect(await listing(text)).toEqual(["1 a.example", "4 b.example/x", "!unreadable-file", "10 c.example"]);
});

test("a fence inside a cell leaves its table whole", async () => {
  const csv = 'method,url,body\nPOST,/a,"Try\n```\nls\n```\nnow"\nGET,/b,';
  expect(await listing(csv)).toEqual(["2 /a", "7 /b"]);
});

import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { entriesOf, listing, workbook } from "../test-files";

const [A, B] = ["https://a.example/1,2", "b.example/x"];
const urlsIn = async (...file: Parameters<typeof listing>) =>
  (await listing(...file)).map((row) => row.split(" ").at(-1));

describe("a CSV file", () => {
  test.each([
    ["commas", `id,url\n1,"${A}"\n2,${B}`],
    ["a byte-order mark and semicolons", `\ufeffLink;Seen\r\n${A};1,5\r\n${B};2,5\r\n`],
    ["tabs", `URL\tNote\n${A}\tsee c.example\n${B}\t`],
    ["bars", `id|URL\n1|${A}\n2|${B}`],
    ["Excel's separator line", `sep=;\nid;URL\n1;${A}\n2;${B}`],
    ["titles and empty rows", `Link report,,\nMade on,3.4.2026,\n,,\n\nid,Request URL,n\n1,"${A}",5\n,,\n2,${B},6\n\n`],
    ["spaces after its commas", `id, URL, note\n1, "${A}", x\n2, ${B}, y`],
    ["a header in another language", `Nr;Adresse\n1;${A}\n2;${B}`],
    ["no header", `1,"${A}"\n2,${B}`],
    ["a referrer beside the URL", `Referrer,URL\nc.example,"${A}"\nd.example,${B}`],
    ["a cell of several lines", `note,url\n"one\n""two"", three\n","${A}"\nx,${B}`],
    ["a repeated header", `id,url\n1,"${A}"\nid,url\n2,${B}`],
  ])("is read with %s", async (_, csv) => {
    expect(await urlsIn(csv, "export.csv")).toEqual([A, B]);
    expect(await urlsIn(csv)).toEqual([A, B]);
  });

  test("of one column may have any heading", async () => {
    expect(await urlsIn(`Adresse\n"${A}"\n${B}`, "export.csv")).toEqual([A, B]);
  });

  test("reports each bad row with its line, and goes on", async () => {
    const rows = [
      "id,url",
      '1,"a.example\nb.example"',
      "2,",
      '3,"never closed',
      "4,c.example",
      "5,d.example/1,2",
      '6,"e.example"',
      "7,n/a",
    ];
    expect(await listing(rows.join("\n"), "a.csv")).toEqual([
      ...["2 a.example", "2 b.example", "4 !bad-row", "5 !bad-row"],
      ...["6 c.example", "7 !bad-row", "8 e.example", "9 n/a"],
    ]);
  });

  test("asks which of several columns to read, and takes a name or a number", async () => {
    const csv = "Source URL,Target URL\na.example,b.example";
    expect(await entriesOf(csv)).toMatchObject([
      { error: { code: "ambiguous-column", columns: ["Source URL", "Target URL"] } },
    ]);
    expect(await listing(csv, "a.csv", "target url")).toEqual(["2 b.example"]);
    expect(await listing(csv, "a.csv", "1")).toEqual(["2 a.example"]);
    expect(await listing(csv, "a.csv", "Link")).toEqual(["!unknown-column"]);
  });

  test("does not guess whether a comma ends the URL where there is no header", async () => {
    const csv = "a.example/x,bad\nb.example/y,good";
    expect(await listing(csv, "a.csv")).toEqual(["!ambiguous-column"]);
    expect(await listing(csv, "a.csv", "1")).toEqual(["1 a.example/x", "2 b.example/y"]);
  });

  test("is searched cell by cell where no column holds URLs", async () => {
    const csv = "ticket,text,owner\n1,Opened a.example/x,it\n2,Printer is stuck,it\n3,Needs a mouse,it";
    expect(await listing(csv, "a.csv")).toEqual(["2 a.example/x"]);
  });

  test("gives a request its method and body", async () => {
    expect(await entriesOf("method,url,body\nPOST,//xmlrpc.php,a=1")).toMatchObject([
      { passed: "heading" },
      { source: { line: 2, column: "url" }, submission: { url: "//xmlrpc.php", method: "POST", body: "a=1" } },
    ]);
  });

  test("gives back the URLs that were written, whatever the other cells hold", async () => {
    const note = fc.string({ unit: fc.constantFrom(..."a ,;\t\n\"'|") });
    const path = fc.string({ unit: fc.constantFrom(..."a,;|=") });
    const property = fc.asyncProperty(
      fc.array(fc.tuple(note, path, note), { minLength: 1 }),
      fc.constantFrom(..."\t,;"),
      async (rows, delimiter) => {
        const data = rows.map(([before, end, after]) => [before, `https://a.example/${end}`, after]);
        const csv = Papa.unparse([["Before", "URL", "After"], ...data], { delimiter });
        expect(await urlsIn(csv, "a.csv")).toEqual(data.map(([, url]) => url));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe("a workbook", () => {
  test("is read sheet by sheet, under its titles", async () => {
    const book = workbook({
      March: [["Reported links"], [], ["Reporter", "Link"], ["Desk", A], ["Desk", ""]],
      Notes: [["Ask about c.example/d."]],
      Empty: [],
      April: [["oops"], [B]],
    });
    expect(await listing(book)).toEqual([`March:4 ${A}`, "March:5 !bad-row", "Notes:1 c.example/d", `April:2 ${B}`]);
  });

  test("takes a chosen column in the sheets that have it, and refuses one that none has", async () => {
    const book = workbook({
      Two: [
        ["From", "To"],
        ["a.example", "b.example"],
      ],
      One: [["URL"], ["c.example"]],
      Empty: [],
    });
    expect(await listing(book, "a.xlsx", "To")).toEqual(["Two:2 b.example", "One:2 c.example"]);
    expect(await listing(book, "a.xlsx", "Too")).toEqual(["Two !unknown-column", "One !unknown-column"]);
  });

  test("gives where a hyperlink leads, and also an address that its text shows instead", async () => {
    const cells = [
      { text: "Open", link: "https://a.example/?x=1&y=2" },
      { text: "b.example", link: "http://b.example/" },
      { text: "c.example", link: "https://d.example/" },
    ];
    expect(await listing(workbook({ S: [["URL"], ...cells.map((cell) => [cell])] }))).toEqual([
      ...["S:2 https://a.example/?x=1&y=2", "S:3 http://b.example/"],
      ...["S:4 https://d.example/", "S:4 c.example"],
    ]);
  });

  test("may use prefixes, inline strings in runs, formulas and no cell references", async () => {
    const sheet = `<x:sheetData>
      <x:row><x:c t="inlineStr"><x:is><x:r><x:t>https://a.</x:t></x:r><x:r><x:t>example/</x:t></x:r></x:is></x:c></x:row>
      <x:row><x:c t="str"><x:f>HYPERLINK("https://b.example/","Open")</x:f><x:v>Open</x:v></x:c></x:row>
    </x:sheetData>`;
    const book = workbook({ S: [] }, { "xl/worksheets/0.xml": sheet });
    expect(await listing(book)).toEqual(["S:1 https://a.example/", "S:2 https://b.example/"]);
  });
});

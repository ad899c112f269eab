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
    ["tabs", `URL\tNote\n${A}\tseen twice\n${B}\t`],
    ["bars", `id|URL\n1|${A}\n2|${B}`],
    ["Excel's separator line", `sep=;\nid;URL\n1;${A}\n2;${B}`],
    ["titles and empty rows", `Link report,,\nMade on,3.4.2026,\n,,\n\nid,Request URL,n\n1,"${A}",5\n,,\n2,${B},6\n\n`],
    ["spaces after its commas", `id, URL, note\n1, "${A}", x\n2, ${B}, y`],
    ["a header in another language", `Nr;Adresse\n1;${A}\n2;${B}`],
    ["no header", `1,"${A}"\n2,${B}`],
    ["a title that reads as a header", `Links, May\nid;url\n1;${A}\n2;${B}`],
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

  test("has every column read, unless one is chosen by its name or its number", async () => {
    const csv = "Source URL,Target URL\na.example,b.example";
    expect(await listing(csv)).toEqual(["2 a.example", "2 b.example"]);
    expect(await listing(csv, "a.csv", "target url")).toEqual(["2 b.example"]);
    expect(await listing(csv, "a.csv", "1")).toEqual(["2 a.example"]);
    expect(await listing(csv, "a.csv", "Link")).toEqual(["!unknown-column"]);
  });

  test("has its notes searched too, and needs no URL in a second column", async () => {
    const csv = "URL,Redirect URL,Note\na.example,n/a,went on to b.example/x\n-,c.example,\nd.example,e.example,";
    expect(await listing(csv)).toEqual(["2 a.example", "2 b.example/x", "3 c.example", "4 d.example", "4 e.example"]);
  });

  test("may be a log, whose query goes with its path and whose client is no link", async () => {
    const csv = "date,c-ip,cs-method,cs-uri-stem,cs-uri-query,sc-status\n2026-03-03,192.0.2.1:4000,GET,/a,id=1,404";
    expect((await entriesOf(csv))[1]).toMatchObject({
      source: { client: "192.0.2.1", time: "2026-03-03", status: 404 },
      submission: { url: "/a?id=1", method: "GET" },
    });
    expect(await listing("wer,wie,wo,womit\n192.0.2.1:4000,GET,/a,id=1")).toEqual(["2 /a", "2 ?id=1"]);
  });

  test("in another encoding names that cause, in the rows where a link is hurt", async () => {
    const csv = "URL;User\na.example/x;Müller\nhttps://www.müller.example/;b\nc.example/ü;c";
    expect(await listing(Buffer.from(csv, "latin1"), "a.csv")).toEqual([
      ...["2 a.example/x", "3 !wrong-encoding"],
      ...["4 c.example/\ufffd", "4 !wrong-encoding"],
    ]);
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

  test("has a second link beside a method judged too", async () => {
    const csv = "Method,URL,Referrer,Body\nPOST,https://a.example/,https://b.example/,see c.example/x";
    expect(await listing(csv)).toEqual(["2 https://a.example/", "2 https://b.example/", "2 c.example/x"]);
    expect(await listing("Method,Path,Referer\nGET,/a,https://b.example/")).toEqual(["2 /a", "2 https://b.example/"]);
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

  test("gives the links of an empty cell, a shape and a comment", async () => {
    const external = (url) => `<Relationship Id="r" Type="hyperlink" Target="${url}" TargetMode="External"/>`;
    const book = workbook(
      { S: [] },
      {
        "xl/worksheets/0.xml": '<worksheet><sheetData/><hyperlink ref="C7" r:id="r"/></worksheet>',
        "xl/worksheets/_rels/0.xml.rels": external("https://a.example/"),
        "xl/drawings/drawing1.xml": '<xdr:sp><a:hlinkClick r:id="r"/></xdr:sp>',
        "xl/drawings/_rels/drawing1.xml.rels": external("https://b.example/"),
        "xl/comments1.xml": "<comment><text><r><t>See c.example/x</t></r></text></comment>",
      },
    );
    expect(await listing(book)).toEqual([
      "S:7 https://a.example/",
      "xl/drawings/drawing1.xml https://b.example/",
      "xl/comments1.xml c.example/x",
    ]);
  });

  test("loses only the sheet that is broken, and says so", async () => {
    const sheets = '<sheet name="Macro" r:id=""/><sheet name="S" r:id="s0"/>';
    const book = workbook({ S: [["a.example"]] }, { "xl/workbook.xml": sheets });
    expect(await listing(book)).toEqual(["Macro !unreadable-file", "S:1 a.example"]);
  });

  test("says that it does not work out a computed hyperlink", async () => {
    const sheet = '<row><c><f>HYPERLINK("https://"&amp;B1,"Open")</f><v>Open</v></c></row>';
    expect(await listing(workbook({ S: [] }, { "xl/worksheets/0.xml": sheet }))).toEqual(["S:1 !bad-row"]);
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

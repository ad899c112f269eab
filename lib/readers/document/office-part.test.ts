import fc from "fast-check";
import { expect, test } from "vitest";
import { readFormula } from "../table/formula";
import { listing, workbook } from "../test-files";
import { officeFile, zip } from "./test-documents";

const URL = "https://a.example/x";
const urlsIn = async (file: string | Uint8Array) => (await listing(file)).map((row) => row.split(" ").at(-1));
const sheet = (xml: string): Buffer => workbook({ S: [] }, { "xl/worksheets/0.xml": `<worksheet>${xml}</worksheet>` });
const openDocument = (xml: string, manifest = ""): Buffer =>
  zip({ mimetype: "application/vnd.oasis", "content.xml": xml, "META-INF/manifest.xml": manifest });

test.each([
  [
    "a header",
    sheet(`<oddHeader>&amp;L&amp;"Arial,Bold"&amp;12https://a.&amp;Bexample/x&amp;RPage &amp;P</oddHeader>`),
  ],
  ["a footer", sheet(`<firstFooter>&amp;C&amp;KFF0000${URL}&amp;R&amp;D</firstFooter>`)],
  ["an input message", sheet(`<dataValidation sqref="A1" prompt="Sign in at ${URL}."/>`)],
  ["a rule's formula", sheet(`<cfRule><formula>WEBSERVICE("${URL}")</formula></cfRule>`)],
  ["a formula of OpenDocument", openDocument(`<table:table-cell table:formula='of:=HYPERLINK("${URL}";"Open")'/>`)],
  ["a picture's description", officeFile({ "word/document.xml": `<wp:docPr name="logo.ai" descr="See ${URL}"/>` })],
  [
    "flat OpenDocument",
    `<?xml version="1.0"?><office:document xmlns:office="http://b.example/"><text:p>${URL}</text:p>`,
  ],
])("the link in %s is found", async (_, file) => expect(await urlsIn(file)).toEqual([URL]));

test("a link is found in an element or an attribute of any name", async () => {
  const name = fc.stringMatching(/^x[a-h]{1,8}$/);
  const property = fc.asyncProperty(name, name, fc.boolean(), async (element, attribute, isText) => {
    const xml = isText ? `<${element}>See ${URL}<br/>now</${element}>` : `<${element} ${attribute}="See ${URL}"/>`;
    for (const file of [sheet(xml), openDocument(xml)]) expect(await urlsIn(file)).toEqual([URL]);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test("vocabularies, names and cells are no links", async () => {
  const xml = `<w:document xmlns:x="http://b.example/ns" xsi:schemaLocation="http://c.example/ns c.xsd">
    <a:graphicData uri="http://d.example/chart"/><rdf:type rdf:resource="http://docs.oasis-open.org/ns/office/1.2/meta"/>
    <dc:creator>jo.li</dc:creator><meta:generator>OpenOffice.org/3.2</meta:generator><w:comment w:author="jo.li"/>
    <table:table-cell table:formula="of:=T.TEST([$Data.AC:.AC];['Q1.in'.A1])" table:cell-range-address="Data.AC"/>
  </w:document>`;
  expect(await urlsIn(officeFile({ "word/document.xml": xml }))).toEqual(["!no-url-found"]);
});

test("each link of a cell's formula is a row", async () => {
  const formula = `IF(A1,HYPERLINK("https://b.example/"),HYPERLINK("${URL}"))`;
  expect(await listing(sheet(`<row><c><f>${formula}</f></c></row>`))).toEqual(["S:1 https://b.example/", `S:1 ${URL}`]);
});

test.each([
  ['HYPERLINK("https://a.exa"&"mple/x","Say ""hi""")', [URL], false],
  ["of:=HYPERLINK([.A1])", [], false],
  ['HYPERLINK("#Data!A"&B1)', [], false],
  ['"HYPERLINK(A1&B1)"', [], false],
  ['of:=HYPERLINK("https://"&[.A1];"Open")', [], true],
  [`WEBSERVICE("${URL}?"&A1)`, [URL], true],
])("the formula %s", (formula, links, isComputed) => expect(readFormula(formula)).toEqual({ links, isComputed }));

test.each([
  ["a computed link", openDocument('<table:table-cell table:formula="of:=HYPERLINK([.A1]&amp;[.B1])"/>'), "!bad-row"],
  ["a password", openDocument("\x8f\x02", "<manifest:encryption-data/>"), "!encrypted-file"],
  ["a macro", openDocument('<script:module script:language="StarBasic">Shell a</script:module>'), "!unsupported-file"],
])("OpenDocument with %s says that it was not read", async (_, file, code) =>
  expect(await urlsIn(file)).toEqual([code]),
);

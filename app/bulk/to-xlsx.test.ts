import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, it } from "vitest";
import { listing } from "@/lib/readers/test-files";
import { toXlsx } from "./to-xlsx";

it("holds any text exactly, as text", () => {
  const text = fc.string({
    minLength: 1,
    unit: fc.constantFrom(..."=';-<&> \t\r\n\0\u202eé😀", "\ud800", "_x0041_", "_x0041"),
  });
  const property = fc.property(fc.array(text), (cells) => {
    const xml = strFromU8(unzipSync(toXlsx([cells]))["xl/worksheets/sheet1.xml"]);
    expect(xml).not.toMatch(/[\0\r]/);
    const read = DomUtils.getElementsByTagName("is", parseDocument(xml, { xmlMode: true })).map((cell) =>
      DomUtils.textContent(cell).replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16))),
    );
    expect(read).toEqual(cells);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it("is a workbook that can be scanned again", async () => {
  const book = toXlsx([
    ["probability", "host", "url"],
    [0.5, null, "/a?b=1';--"],
  ]);
  expect(await listing(book, "scan.xlsx")).toEqual(["Scan:2 /a?b=1';--"]);
});

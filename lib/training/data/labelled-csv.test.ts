import fc from "fast-check";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { readLabelledCsv } from "./labelled-csv";

const read = (text) => readLabelledCsv(text, "data.csv", "data").map(({ url, label }) => [url, label]);

it("reads any rows back, whatever the separator, line ends, header case, title and empty rows", () => {
  const row = fc.tuple(
    fc.string({ minLength: 1 }).map((text) => `/${text}`),
    fc.constantFrom(0, 1),
  );
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    header: fc.constantFrom(["url", "label"], ["URL", " Label "]),
    above: fc.constantFrom([], [["Links, May"], [""]]),
  });
  fc.assert(
    fc.property(fc.array(row), style, (rows, { header, above, ...config }) => {
      expect(read(Papa.unparse([...above, header, ["", ""], ...rows, [""]], config))).toEqual(rows);
    }),
    { seed: 1 },
  );
});

it.each([
  ["link,class\na.example,1", "data.csv has no header with the columns url and label"],
  ["url,label\na.example,1\nb.example,maybe", 'data.csv, row 3: the label "maybe"'],
  ["url,label\na.example,", 'data.csv, row 2: the label ""'],
  ["url,label\na.example/1,0,1", "data.csv, row 2: more cells than the header"],
  ['url,label\n"a.example,1', "data.csv, row 2: Quoted field unterminated"],
])("names what is wrong with %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

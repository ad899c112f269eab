import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { readTarget } from "../core/input/read-target";
import { toCsv } from "./csv";
import { defang, printable } from "./inert-text";

test("printable JSON holds no control character, and means the same", () => {
  const property = fc.property(
    fc.string({
      unit: fc.oneof(
        fc.string({ unit: "binary", maxLength: 1 }),
        fc.constantFrom("\x1b", "\x9b", "\u202e", "\u{e0041}"),
      ),
    }),
    (text) => {
      const json = printable(JSON.stringify(text));
      expect(json).not.toMatch(/[\p{Cc}\p{Cf}]/u);
      expect(JSON.parse(json)).toBe(text);
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ["https://a.b.example/x.php?y=1.2", "hxxps://a[.]b[.]example/x.php?y=1.2"],
  ["a.example:8080/x", "a[.]example:8080/x"],
  ["/index.php", "/index.php"],
])("%s is defanged to %s, which reads back the same", (url, defanged) => {
  expect(defang(url)).toBe(defanged);
  expect(readTarget({ url: defanged }).url).toBe(url);
});

test.each([
  ["/go?to=HTTP://a.example/", "/go?to=hxxp://a[.]example/"],
  ["a.example/go?to=https%3A%2F%2Fwww.b.example%2Fx", "a[.]example/go?to=https%3A%2F%2Fwww[.]b[.]example%2Fx"],
  ["/amp/s/b.example/x.html#ann@c.example", "/amp/s/b[.]example/x.html#ann@c[.]example"],
  ["/?c=wget%20http://192.0.2.1/x.sh", "/?c=wget%20hxxp://192[.]0[.]2[.]1/x[.]sh"],
  ["/?u=пример。рф", "/?u=пример[。]рф"],
])("no host inside %s stays live", (url, defanged) => {
  expect(defang(url)).toBe(defanged);
});

test("no exported cell starts a formula, whether a spreadsheet splits at commas or at semicolons", () => {
  const hostile = fc.string({ unit: fc.constantFrom(...'=+-@＝ \t\r\n";,a') });
  const property = fc.property(hostile, hostile, (input, file) => {
    const csv = toCsv([{ error: { code: "bad-row", message: input }, input, source: { file } }]);
    for (const delimiter of [",", ";"]) {
      for (const cell of Papa.parse<string[]>(csv, { delimiter }).data.flat())
        expect(cell).not.toMatch(/^\s*[=+\-@＝]/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { readData } from "./read-data";

const folder = mkdtempSync(join(tmpdir(), "sentinel-data-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(name, content) {
  writeFileSync(join(folder, name), content);
  return readData([join(folder, name)]).rows;
}

it.each([
  ["phishing", [{ phish_id: 1, url: "http://a.example/", details: [{ country: "NL" }] }]],
  ["malware", { 7: [{ url: "http://a.example/", tags: ["elf"], urlhaus_link: "https://haus.example/7/" }] }],
])("reads the JSON export of a %s feed", (kind, records) => {
  expect(read("feed.json", JSON.stringify(records))).toMatchObject([{ url: "http://a.example/", label: 1, kind }]);
});

it("names a file that is not the JSON that it claims to be", () => {
  expect(() => read("cut.json", "[{")).toThrow("cut.json cannot be read");
});

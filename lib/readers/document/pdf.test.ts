import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { listing } from "../test-files";
import { pdf } from "./test-documents";

const URL = "https://a.example/x?id=1";

function rc4(key, bytes) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  const swap = (a, b) => ([state[a], state[b]] = [state[b], state[a]]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + state[i] + key[i % key.length]) % 256));
  let j = 0;
  return Buffer.from(bytes).map((byte, at) => {
    const i = (at + 1) % 256;
    swap(i, (j = (j + state[i]) % 256));
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

test("an action is read where the PDF has only an owner's password", async () => {
  // Revision 2 of the standard security handler, with an empty password for the user.
  const md5 = (...parts) => createHash("md5").update(Buffer.concat(parts)).digest();
  const padding = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
  const owner = Buffer.alloc(32, 7);
  const key = md5(padding, owner, Buffer.from("fcffffff", "hex"), Buffer.of(0)).subarray(0, 5);
  const target = rc4(md5(key, Buffer.of(1, 0, 0, 0, 0)).subarray(0, 10), URL).toString("hex");
  const keys = `/O<${owner.toString("hex")}>/U<${rc4(key, padding).toString("hex")}>`;
  const file = pdf({ catalog: `/OpenAction<</S/URI/URI<${target}>>>` })
    .toString("latin1")
    .replace("/Root 1 0 R", `/Root 1 0 R/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4${keys}>>`);
  expect(await listing(Buffer.from(file, "latin1"))).toEqual([URL]);
});

test.each([
  ["a key that is spelled with escapes", { catalog: `/OpenAction<</S/URI/#55R#49(${URL})>>` }, URL],
  ["the action after another", { page: `/AA<</O<</S/GoTo/Next<</S/SubmitForm/F<</FS/URL/F(${URL})>>>>>>>>` }, URL],
  ["a field", { catalog: `/AcroForm<</Fields[<</FT/Tx/T(a)/V(See ${URL} now)>>]>>` }, URL],
  ["a note", { page: `/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents(See ${URL})>>]` }, `page 1 ${URL}`],
  [
    "a script in a stream",
    { catalog: "/OpenAction<</S/JavaScript/JS 5 0 R>>", stream: ["", Buffer.from(`app.launchURL("${URL}")`)] },
    `script ${URL}`,
  ],
  [
    "a file on a page",
    {
      page: "/Annots[<</Subtype/FileAttachment/Rect[0 0 9 9]/FS<</F(a.txt)/EF<</F 5 0 R>>>>>>]",
      stream: ["", Buffer.from(URL)],
    },
    `a.txt:1 ${URL}`,
  ],
])("a PDF gives the link in %s", async (_, content, row) => {
  expect(await listing(pdf(content))).toEqual([row]);
});

test("a PDF that cannot be opened says so, and gives the actions that stand in the open", async () => {
  expect(await listing(`%PDF-1.7\n1 0 obj <</S/URI/URI(${URL})>>`)).toEqual(["!unreadable-file", URL]);
});

import fc from "fast-check";
import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { eml, listing } from "../test-files";
import { LONG_PART_BYTES, parseMime } from "./long-parts";

/** So close together that some link lies across each cut. */
const links = Array.from({ length: 2500 }, (_, index) => `https://a.example/ü${index}/${"x".repeat(1900)}`);
const text = links.join("\r\n-- \r\n");
const inLines = (encoded, end) => encoded.replace(/.{73}/g, `$&${end}`);

test.each([
  ["8bit", "plain; charset=utf-8", text],
  ["base64", "plain; charset=utf-16le", inLines(Buffer.from(text, "utf16le").toString("base64"), "\r\n")],
  ["quoted-printable", "plain; charset=latin1", inLines(text, "=\r\n").replaceAll("ü", "=FC")],
  ["base64", "html", inLines(Buffer.from(text).toString("base64"), "\n")],
])(
  "a long text in %s and %s gives every link whole, and the parts around it are read",
  async (encoding, type, body) => {
    expect(body.length).toBeGreaterThan(2 * LONG_PART_BYTES);
    const mail = [
      'From: a@b.example\r\nContent-Type: multipart/mixed;\r\n boundary="b"\r\n',
      `--b\r\nContent-Type: text/${type}\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n${body}`,
      "--b\r\nContent-Disposition: attachment; filename=a.txt\r\n\r\nc.example\r\n--b--\r\n",
    ].join("\r\n");
    const part = type === "html" ? "HTML" : "Text";
    expect(await listing(mail)).toEqual([...links.map((link) => `${part} ${link}`), "a.txt:1 c.example"]);
  },
);

test("a line that only starts like a delimiter ends no long part", async () => {
  const body = links.join("\n--b-like\n");
  const mail = `Content-Type: multipart/mixed; boundary=b\n\n--b \t\nContent-Type: text/plain\n\n${body}\n--b--`;
  expect(await listing(mail)).toEqual(links.map((link) => `Text ${link}`));
});

test("a long attachment is read whole, in its place", async () => {
  const attachments = [
    ["a.txt", "text/plain", "a.example"],
    ["b.txt", "text/plain", links.join("\n")],
    ["c.txt", "text/plain", "c.example"],
  ];
  const mail = eml({ attachments }).replace(/[\w+/]{75}/g, "$&\r\n");
  expect(await listing(mail)).toEqual([
    "a.txt:1 a.example",
    ...links.map((link, index) => `b.txt:${index + 1} ${link}`),
    "c.txt:1 c.example",
  ]);
});

test("a file in base64 is decoded as the parser would, however its lines are cut, padded or soiled", async () => {
  const file = Buffer.from(Array.from({ length: 9000 }, (_, at) => (at * at) >> 3));
  const shapes = [fc.integer({ min: 20, max: 9000 }), fc.integer({ min: 9, max: 99 })] as const;
  const ends = fc.constantFrom("\n", "\r\n", " \r\n", "\n-\n", "_\n", "\n--b\n\n");
  const property = fc.asyncProperty(...shapes, ends, async (paddedEvery, lineLength, end) => {
    let encoded = "";
    for (let at = 0; at < file.length; at += paddedEvery) encoded += file.toString("base64", at, at + paddedEvery);
    const body = encoded.replace(new RegExp(`.{${lineLength}}`, "g"), `$&${end}`);
    const part = `--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n${body}\n`;
    const { buffer } = new TextEncoder().encode(`Content-Type: multipart/mixed; boundary=b\n\n${part}${part}--b--\n`);
    const [ours, theirs] = [await parseMime(buffer), await PostalMime.parse(buffer)].map(({ attachments, text }) => [
      text ?? "",
      ...attachments.map(({ content }) => Buffer.from(content).toString("hex")),
    ]);
    expect(ours).toEqual(theirs);
  });
  await fc.assert(property, { seed: 1, examples: [[9000, 76, "\r\n"]] });
});

import { Constructed, Integer, ObjectIdentifier, OctetString, Sequence, Set as SetOf } from "asn1js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { eml, entriesOf, listing } from "../test-files";
import { readOneMessage } from "./one-message";

const HEADERS = "From: it@sender.example\r\nSubject: Hello\r\nMIME-Version: 1.0\r\n";

test.each(["utf-8", "utf-16", "iso-8859-1"])("a mail saved as UTF-16 is read, though it names %s", async (charset) => {
  const mail = `${HEADERS}Content-Type: text/plain; charset="${charset}"\r\n\r\nSee müller.example/x\r\n`;
  for (const text of [mail, `From it@sender.example Tue Mar  3 10:00:00 2026\r\n${mail}`]) {
    const littleEndian = Buffer.from(`\ufeff${text}`, "utf16le");
    expect(await listing(littleEndian)).toEqual(["Text müller.example/x"]);
    expect(await listing(littleEndian.swap16())).toEqual(["Text müller.example/x"]);
  }
});

test("a mailbox of Pipermail's is split, and its senders have their addresses", async () => {
  const mail = (text: string): string =>
    `From ann at sender.example  Tue Mar  3 10:00:00 2026\nFrom: ann at sender.example (Ann Lee)\nSubject: Hi\n\n${text}\n\n`;
  const entries = await entriesOf(mail("a.example") + mail("b.example"), "2026-March.txt");
  expect(entries).toMatchObject(
    ["a.example", "b.example"].map((url, index) => ({ source: { message: index + 1 }, submission: { url } })),
  );
  expect((await readOneMessage(Buffer.from(mail("Hi")))).headers[0]).toEqual(["from", "Ann Lee <ann@sender.example>"]);
});

describe("S/MIME", () => {
  const explicit = (value): Constructed => new Constructed({ idBlock: { tagClass: 3, tagNumber: 0 }, value: [value] });
  const typed = (kind: number, value): Sequence =>
    new Sequence({ value: [new ObjectIdentifier({ value: `1.2.840.113549.1.7.${kind}` }), explicit(value)] });

  /** A signer that streams writes the content in pieces. */
  function signed(content: string, kind = 2): Buffer {
    const pieces = content.match(/.{1,20}/gs)!.map((piece) => new OctetString({ valueHex: Buffer.from(piece) }));
    const data = typed(1, new OctetString({ isConstructed: true, value: pieces }));
    const fields = [new Integer({ value: 1 }), new SetOf(), data, new SetOf()];
    return Buffer.from(typed(kind, new Sequence({ value: fields })).toBER());
  }
  const mailOf = (bytes: Buffer): string =>
    `${HEADERS}Content-Type: application/pkcs7-mime; name=smime.p7m\r\nContent-Transfer-Encoding: base64\r\n\r\n${bytes.toString("base64")}\r\n`;
  const BODY = "Content-Type: text/plain\r\n\r\nPay at a.example/x";

  test("that is signed opaquely is its message's body", async () => {
    expect(await readOneMessage(Buffer.from(mailOf(signed(BODY))))).toMatchObject({
      subject: "Hello",
      text: expect.stringContaining("Pay at"),
      attachments: [],
      items: [{ submission: { url: "a.example/x" } }],
    });
  });

  test("may wrap any file", async () => expect(await listing(signed("a.example"))).toEqual(["1 a.example"]));

  test("says that it is encrypted", async () => {
    expect(await listing(mailOf(signed(BODY, 3)))).toEqual(["smime.p7m !encrypted-file"]);
  });

  test("is reported wherever it is cut", async () => {
    const property = fc.asyncProperty(fc.integer({ min: 16, max: signed(BODY).length - 1 }), async (length) => {
      expect(await listing(mailOf(signed(BODY).subarray(0, length)))).toEqual(["smime.p7m !unreadable-file"]);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe("a mail that is cut short", () => {
  test("says so, wherever its parts end", async () => {
    const mail = eml({ text: "a.example", html: "<p>b.example</p>", attachments: [["c.txt", "text/plain", "c"]] });
    const property = fc.asyncProperty(
      fc.integer({ min: mail.indexOf("\r\n\r\n"), max: mail.length - 3 }),
      async (at) => {
        expect(await listing(mail.slice(0, at))).toContain("!unreadable-file");
      },
    );
    await fc.assert(property, { seed: 1 });
  });

  test.each([
    "Content-Type: text/plain\r\nContent-Transfer-Encoding: base64\r\n\r\nU2VlIGh0dHBzOi",
    'Content-Type: text/html\r\n\r\n<html><body>Hello <a href="https://a.exa',
  ])("says so in a single part: %j", async (rest) => {
    expect((await entriesOf(HEADERS + rest)).at(-1).error.message).toContain("cut short");
  });

  test("is not what a bounce's copy of the headers is", async () => {
    const quoted = `${HEADERS}Content-Type: multipart/mixed; boundary=b\r\n`;
    const bounce = eml({ text: "Not delivered", attachments: [["headers", "text/rfc822-headers", quoted]] });
    expect(await listing(bounce)).toEqual(["headers !skipped"]);
  });
});

test("a contact card in quoted-printable has its lines joined and its letters decoded", async () => {
  const card = [
    "BEGIN:VCARD\r\nVERSION:2.1",
    "NOTE;ENCODING=QUOTED-PRINTABLE;CHARSET=ISO-8859-1:Call=0D=0Ahttps://m=FCller.ex=\r\nample/?a=3D1=0D=0Anow",
    "URL;WORK;QUOTED-PRINTABLE:=68=74=74=70=3A=2F=2F=\r\n=62.example",
    `X-FILE;BASE64:${btoa("c.example")}\r\n`,
    "URL:https://d.example/?a=3D=\r\nEND:VCARD",
  ];
  expect(await listing(card.join("\r\n"))).toEqual([
    ...["3 https://müller.example/?a=1", "5 http://b.example", "x-file:1 c.example", "9 https://d.example/?a=3D="],
  ]);
});

test.each([
  ["headers above its own", `${"X-Padding: a\r\n".repeat(6000)}${HEADERS}\r\na.example/x`],
  ["one long header", `X-Padding: ${"a".repeat(70_000)}\r\n${HEADERS}\r\na.example/x`],
  ["control characters", `${HEADERS}\r\na.example/x ${"\0\x01\x02".repeat(900)}`],
])("what is sent as a message is read as one, however it is padded with %s", async (_, mail) => {
  expect(await readOneMessage(Buffer.from(mail))).toMatchObject({
    subject: "Hello",
    items: [{ submission: { url: "a.example/x" } }],
  });
});

import { describe, expect, test } from "vitest";
import { tnef } from "../document/test-documents";
import { MAX_NESTING } from "../limits";
import { eml, entriesOf, listing, outlookMsg, workbook } from "../test-files";
import { readOneMessage } from "./one-message";

const HTML = '<p>Go to <a href="https://bad.example/?a=1&amp;b=2"><b>bank</b>.example</a></p>';
const BAD = "https://bad.example/?a=1&b=2";

describe("an .eml file", () => {
  test("gives each link once, with its text, and lists what it did not read", async () => {
    const mail = eml({
      html: HTML,
      text: `Go to <${BAD}> or text.example/only.`,
      attachments: [
        ["invoice.rar", "application/pdf", "Rar!\x1a\x07\x01\0\0\0"],
        ["smime.p7s", "application/pkcs7-signature", "0\x80\x06\0\0"],
        ["fwd.eml", "message/rfc822", eml({ text: "inner.example/a" })],
        ["login.htm", "application/octet-stream", '<form action="https://form.example/post">'],
        [
          "links.xlsx",
          "application/octet-stream",
          workbook({
            S: [
              ["From", "To"],
              ["a.example", "b.example"],
            ],
          }),
        ],
        ["broken.gz", "application/gzip", Buffer.from("1f8b0800ffff", "hex")],
      ],
    });
    expect(await listing(mail)).toEqual([
      ...[
        `HTML ${BAD}`,
        "Text text.example/only",
        "invoice.rar !unsupported-file",
        "smime.p7s !skipped",
        "fwd.eml › Text inner.example/a",
      ],
      ...["login.htm https://form.example/post", "links.xlsx › S:2 a.example", "links.xlsx › S:2 b.example"],
      "broken.gz !unreadable-file",
    ]);
    expect((await entriesOf(mail)).find((entry) => entry.submission)).toMatchObject({ linkText: "bank.example" });
  });

  test("joins a link that quoted-printable broke, and reads the subject", async () => {
    const mail =
      "Subject: =?utf-8?Q?See_s.example?=\nContent-Transfer-Encoding: quoted-printable\n\nhttps://a.exam=\nple/?x=3D1";
    expect(await listing(mail, "a.eml")).toEqual(["Subject s.example", "Text https://a.example/?x=1"]);
  });

  test.each([
    "From it@sender.example Tue Mar  3 10:00:00 2026",
    "From - Tue Mar 03 10:00:00 2026",
    "From 1790000000000000001@xxx Tue Mar 03 10:00:00 +0000 2026",
    "From MAILER-DAEMON",
    "From ",
  ])("may be one of several in a mailbox, each after %j", async (separator) => {
    const prose = "Subject: b\n\nFrom here on\nNote: b.example\n";
    const mailbox = [eml({ text: "a.example" }), prose, eml({ text: "c.example" })].map(
      (mail) => `${separator}\n${mail}\n`,
    );
    const found = (await entriesOf(mailbox.join(""))).filter((entry) => "submission" in entry);
    expect(found.map(({ source, submission }) => `${source.message} ${submission.url}`)).toEqual([
      ...["1 a.example", "2 b.example", "3 c.example"],
    ]);
  });

  test("may be in a mailbox whose lines end in a return alone", async () => {
    const mailbox = ["a", "b"].map((name) => `From \n${eml({ text: `${name}.example` })}\n`).join("");
    expect(await listing(mailbox.replace(/\r?\n/g, "\r"))).toEqual(["Text a.example", "Text b.example"]);
  });

  test("is split from a mailbox wherever the chunks end", async () => {
    const mailbox = Array.from(
      { length: 1500 },
      (_, index) => `From \nSubject: ${index}\n\n${"x".repeat(index % 300)} n${index}.example\n\n`,
    );
    expect(await listing(mailbox.join(""))).toEqual(mailbox.map((_, index) => `Text n${index}.example`));
  });

  test.each(["Exported by the help desk", ">From it@sender.example Tue Mar  3 10:00:00 2026", "\n\n1234"])(
    "is read under the stray line %j",
    async (line) => expect(await listing(`${line}\n${eml({ text: "a.example" })}`)).toEqual(["Text a.example"]),
  );

  test("without a link is no failure", async () => {
    expect(await listing(eml({ text: "See you at noon." }))).toEqual(["!skipped"]);
  });

  test("whose parts are not where its header says is searched as text, and reported", async () => {
    const mail = "From: a@b.example\nContent-Type: multipart/mixed; boundary=x\n\n--y\n\nSee a.example\n--y--";
    expect(await listing(mail)).toEqual(["Text a.example", "!unreadable-file"]);
  });

  test("that is encrypted, or pasted far down a ticket, is reported", async () => {
    expect(await listing(eml({ text: "-----BEGIN PGP MESSAGE-----\nhQEMA" }))).toEqual(["Text !encoded-text"]);
    expect(await listing(`${"A user wrote in.\n".repeat(6)}${eml({ text: "a.example" })}`)).toEqual([
      expect.stringContaining("!encoded-text"),
    ]);
  });

  test("has its winmail.dat read: the body, the HTML and the files", async () => {
    const packed = tnef({ text: "a.example", html: HTML, files: { "Rückfrage.txt": "b.example" } });
    expect(await listing(eml({ attachments: [["winmail.dat", "application/ms-tnef", packed]] }))).toEqual([
      ...[`winmail.dat › HTML ${BAD}`, "winmail.dat › Text a.example", "winmail.dat › Rückfrage.txt:1 b.example"],
    ]);
    expect(await listing(packed.subarray(0, -20))).toContain("!unreadable-file");
  });

  test("is read down to the limit of nesting, and says where it stopped", async () => {
    let mail = eml({ text: "deepest.example" });
    const wrap = () => (mail = eml({ attachments: [["m.eml", "message/rfc822", mail]] }));
    for (let depth = 0; depth < MAX_NESTING; depth++) wrap();
    expect(await listing(mail)).toEqual([expect.stringMatching(/deepest\.example$/)]);
    expect(await listing(wrap())).toEqual([expect.stringMatching(/!nested-too-deep$/)]);
  });
});

describe("an Outlook .msg file", () => {
  const [SUBJECT, BODY, RTF, BODY_HTML, DATA, FILE_NAME, NAME] = [
    "0037",
    "1000",
    "1009",
    "1013",
    "3701",
    "3707",
    "3001",
  ];

  function storedRtf(rtf: string) {
    const header = Buffer.from("00000000000000004d454c4100000000", "hex");
    header.writeUInt32LE(rtf.length + 12, 0);
    header.writeUInt32LE(rtf.length, 4);
    return Buffer.concat([header, Buffer.from(rtf)]);
  }

  test.each([
    ["as text", { [BODY_HTML]: HTML }],
    ["as bytes", { [BODY_HTML]: Buffer.from(HTML) }],
    ["inside RTF", { [RTF]: storedRtf(String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1 {\*\htmltag84 ${HTML}}}`) }],
    ["as an RTF field", { [RTF]: storedRtf(String.raw`{\rtf1{\field{\*\fldinst HYPERLINK "${BAD}"}}}`) }],
  ])("gives the links of a body stored %s", async (_, body) => {
    const msg = outlookMsg({ [SUBJECT]: "Action needed", [BODY]: "Or text.example", ...body });
    expect(await listing(msg)).toEqual([`HTML ${BAD}`, "Text text.example"]);
  });

  test("reads an attached message, and lists other attachments", async () => {
    const msg = outlookMsg({
      [SUBJECT]: "Reported",
      "__attach_version1.0_#00000000": { [FILE_NAME]: "logo.png", [DATA]: Buffer.from("png") },
      "__attach_version1.0_#00000001": { [NAME]: "Your parcel", "__substg1.0_3701000D": { [BODY]: "inner.example" } },
    });
    expect(await listing(msg)).toEqual(["logo.png !skipped", "Your parcel.msg › Text inner.example"]);
  });

  test("gives its sender and its headers' authentication", async () => {
    const headers = "Authentication-Results: mx.example; spf=fail\r\nFrom: IT <it@a.example>\r\n";
    expect(await readOneMessage(outlookMsg({ [SUBJECT]: "Hello", "007D": headers }))).toMatchObject({
      subject: "Hello",
      headers: [
        ["authentication-results", "mx.example; spf=fail"],
        ["from", "IT <it@a.example>"],
      ],
    });
  });

  test("is told from an old Office file", async () => {
    expect(await listing(outlookMsg({ Workbook: {} }), "a.xls")).toEqual(["!unsupported-file"]);
  });

  test("is refused when its sectors or its folders form a loop", async () => {
    const [sectors, folders] = [outlookMsg({ [BODY]: "a.example" }), outlookMsg({ [BODY]: "a.example" })];
    const [directory, table] = [sectors.readUInt32LE(0x30), sectors.readUInt32LE(0x4c)];
    sectors.writeUInt32LE(directory, (table + 1) * 512 + directory * 4);
    // The second entry becomes its own left sibling.
    folders.writeUInt32LE(1, (directory + 1) * 512 + 128 + 0x44);
    for (const msg of [sectors, folders]) {
      expect(await entriesOf(msg)).toMatchObject([{ error: { message: expect.stringContaining("damaged") } }]);
    }
  });

  test("is read inside its signature", async () => {
    const signed = "Content-Type: multipart/signed; boundary=b\n\n--b\n\nsigned.example\n--b--";
    const attachment = { [FILE_NAME]: "smime.p7m", "370E": "multipart/signed", [DATA]: Buffer.from(signed) };
    const msg = outlookMsg({ [SUBJECT]: "Signed", "__attach_version1.0_#00000000": attachment });
    expect(await listing(msg)).toEqual(["smime.p7m › Text signed.example"]);
  });
});

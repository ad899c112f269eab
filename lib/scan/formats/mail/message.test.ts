import { describe, expect, test } from "vitest";
import { linksInHtml } from "../document/html";
import { MAX_NESTING } from "../limits";
import { eml, entriesOf, listing, outlookMsg, workbook } from "../test-files";

const HTML = '<p>Go to <a href="https://bad.example/?a=1&amp;b=2"><b>bank</b>.example</a></p>';
const BAD = "https://bad.example/?a=1&b=2";

describe("an .eml file", () => {
  test("gives each link once, with its text, and lists what it did not read", async () => {
    const mail = eml({
      html: HTML,
      text: `Go to <${BAD}> or text.example/only.`,
      attachments: [
        ["invoice.pdf", "application/pdf", "%PDF-1.7"],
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
      ...[`HTML ${BAD}`, "Text text.example/only", "invoice.pdf !skipped", "fwd.eml › Text inner.example/a"],
      ...["login.htm https://form.example/post", "links.xlsx › S:2 a.example", "links.xlsx › S:2 b.example"],
      "broken.gz !unreadable-file",
    ]);
    expect((await entriesOf(mail))[0]).toMatchObject({ linkText: "bank.example" });
  });

  test("joins a link that quoted-printable broke, and reads the subject", async () => {
    const mail =
      "Subject: =?utf-8?Q?See_s.example?=\nContent-Transfer-Encoding: quoted-printable\n\nhttps://a.exam=\nple/?x=3D1";
    expect(await listing(mail, "a.eml")).toEqual(["Subject s.example", "Text https://a.example/?x=1"]);
  });

  test("may be one of several in a mailbox", async () => {
    const mailbox = ["a", "b"].map(
      (name) => `From it@sender.example Tue Mar  3 10:00:00 2026\n${eml({ text: `${name}.example` })}`,
    );
    expect(await listing(mailbox.join("\n"))).toEqual(["Text a.example", "Text b.example"]);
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

test.each([
  ['<a href="mailto:a@b.example">b</a><a href="#top">t</a><img src="https://i.example/a.png">', []],
  [
    "<style>a{background:url(https://i.example/)}</style><td>a.example</td><td>b.example</td>",
    ["a.example", "b.example"],
  ],
  ["<p>https://a.<span>exam</span>ple/x</p>", ["https://a.example/x"]],
  ['<base href="https://a.example/"><a href="login">x</a>', ["https://a.example/login"]],
  ['<meta http-equiv="Refresh" content="0; URL=\'https://a.example/\'">', ["https://a.example/"]],
  ['<a href=" java&#10;script:go()">x</a><iframe src="//a.example/"></iframe>', ["javascript:go()", "//a.example/"]],
  ['<script>window.top.location="https://a.example/"</script>', ["https://a.example/"]],
  ['<!--[if mso]><v:roundrect href="https://a.example/"></v:roundrect><![endif]-->', ["https://a.example/"]],
])("the links of %s are %j", (html, urls) => {
  expect(linksInHtml(html).map(({ url }) => url)).toEqual(urls);
});

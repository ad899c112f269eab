import { afterAll, describe, expect, test, vi } from "vitest";
import { eml, entriesOf, listing } from "../test-files";
import { external, invitation, officeFile, pdf, pdfLink, qrPicture, qrSquares, zip } from "./test-documents";

const URL = "https://a.example/x?id=1";
const fetched = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("Nothing may be fetched."));
afterAll(() => expect(fetched).not.toHaveBeenCalled());

describe("a PDF", async () => {
  const { data, width } = await qrSquares(URL);
  const squares = [...data].flatMap((light, at) =>
    light ? [] : `${at % width} ${width - Math.floor(at / width)} 1 1 re`,
  );
  const picture = `/Subtype/Image/Width ${width}/Height ${width}/ColorSpace/DeviceGray/BitsPerComponent 8`;

  test.each([
    ["an annotation", { page: pdfLink(URL) }],
    ["its text", { lines: ["Open", `${URL} now.`] }],
    ["both, once", { page: pdfLink(URL), lines: [URL] }],
    [
      "a picture of a QR code",
      { resources: "/XObject<</P 5 0 R>>", drawing: "99 0 0 99 9 9 cm /P Do", stream: [picture, data] },
    ],
    ["a QR code that is drawn", { drawing: `2 0 0 2 99 99 cm ${squares.join(" ")} f` }],
  ])("gives the link in %s", async (_, content) => {
    expect(await listing(pdf(content))).toEqual([`page 1 ${URL}`]);
  });

  test("gives a link that wraps, an action's, a script's and an attached file's", async () => {
    expect(await listing(pdf({ lines: ["See https://b.example.sign-", "in.example/x"] }))).toEqual([
      "page 1 https://b.example.sign-in.example/x",
    ]);
    expect(await listing(pdf({ catalog: `/OpenAction<</S/URI/URI(${URL})>>` }))).toEqual([URL]);
    const script = `/OpenAction<</S/JavaScript/JS(app.launchURL("https://a." + "example/"))>>`;
    expect(await listing(pdf({ catalog: script }))).toEqual(["script https://a.example/"]);
    const catalog = "/Names<</EmbeddedFiles<</Names[(a)<</Type/Filespec/F(a.txt)/EF<</F 5 0 R>>>>]>>>>";
    expect(await listing(pdf({ catalog, stream: ["", Buffer.from(URL)] }))).toEqual([`a.txt:1 ${URL}`]);
  });

  test("gives the link in an East Asian font that it does not carry", async () => {
    const system = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>";
    const descriptor = "/FontDescriptor<</Type/FontDescriptor/FontName/M/Flags 4>>";
    const font = `/Font<</F1<</Type/Font/Subtype/Type0/BaseFont/M/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/M${system}${descriptor}>>]>>>>`;
    expect(await listing(pdf({ resources: font, lines: [URL] }))).toEqual([`page 1 ${URL}`]);
  });

  test.each([
    ["too large", "/Width 60000/Height 60000/BitsPerComponent 8", "file-too-large"],
    ["damaged", "/Width 99/Height 99/ColorSpace/DeviceGray", "unreadable-file"],
  ])("says where a picture is %s", async (_, size, code) => {
    const stream = [`/Subtype/Image${size}`, Buffer.alloc(9)];
    const file = pdf({ lines: [URL], resources: "/XObject<</P 5 0 R>>", drawing: "/P Do", stream });
    expect(await listing(file)).toEqual([`page 1 ${URL}`, `page 1 !${code}`]);
  });

  test("with a password is reported", async () => {
    const key = `<${"ab".repeat(32)}>`;
    const encryption = `/Root 1 0 R/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`;
    const locked = Buffer.from(
      pdf({ lines: [URL] })
        .toString("latin1")
        .replace("/Root 1 0 R", encryption),
      "latin1",
    );
    expect(await listing(locked)).toEqual(["!encrypted-file"]);
  });
});

describe("a picture", () => {
  test.each([false, true])("gives the link of its QR code, also on nothing: %s", async (isOnNothing) => {
    expect(await listing(await qrPicture(URL, isOnNothing))).toEqual([URL]);
  });

  test("without a link counts for nothing in a message, and one of another format is reported", async () => {
    const attachments = [
      ["a.png", "image/png", await qrPicture("Table 7")],
      ["b.heic", "image/heic", "\0\0\0\x18ftypheic\0\0\0\0"],
    ];
    expect(await listing(eml({ attachments }))).toEqual(["a.png !skipped", "b.heic !unsupported-file"]);
  });

  test("that holds far more than its pixels is refused", async () => {
    const picture = await qrPicture(URL);
    picture.writeUInt32BE(1, 20);
    expect(await listing(picture)).toEqual(["!unreadable-file"]);
  });

  test("that claims too many pixels is refused before it is decoded", async () => {
    const picture = await qrPicture(URL);
    picture.writeUInt32BE(1_000_000, 16);
    expect(await listing(picture)).toEqual(["!file-too-large"]);
  });
});

describe("an Office file", () => {
  test("gives its hyperlinks with their text, its fields, its split words and its pictures", async () => {
    const run = (text, name = "t") => `<w:r><w:${name}>${text}</w:${name}></w:r>`;
    const paragraphs = [
      `<w:hyperlink r:id="r1">${run("bank.")}${run("example")}</w:hyperlink>`,
      run("See https://b.ex") + run("ample/x"),
      run(' HYPERLINK "https://c.', "instrText") + run('example/" ', "instrText"),
    ];
    const file = officeFile({
      "word/document.xml": `<w:document xmlns:w="http://schemas.example/w"><w:p>${paragraphs.join("</w:p><w:p>")}</w:p></w:document>`,
      "word/_rels/document.xml.rels": external(URL),
      "word/_rels/settings.xml.rels": external("https://d.example/t.dotm"),
      "word/media/image1.png": await qrPicture("https://e.example/"),
      "word/vbaProject.bin": "\0\0\x01\x02",
    });
    expect((await listing(file)).map((row) => row.split(" ")[1])).toEqual([
      ...[URL, "bank.example", "https://b.example/x", "https://c.example/"],
      ...["https://d.example/t.dotm", "https://e.example/", "!unsupported-file"],
    ]);
    expect((await entriesOf(file))[0].linkText).toBe("bank.example");
  });

  test("of slides gives each slide's links and its notes'", async () => {
    const file = officeFile({
      "ppt/presentation.xml": "<p:presentation/>",
      "ppt/slides/slide1.xml": '<a:p><a:hlinkClick r:id="r1"/><a:t>Open</a:t></a:p>',
      "ppt/slides/_rels/slide1.xml.rels": external(URL),
      "ppt/notesSlides/notesSlide1.xml": "<a:p><a:t>b.example</a:t></a:p><a:p><a:t>Thanks</a:t></a:p>",
    });
    expect(await listing(file)).toEqual([`ppt/slides/slide1.xml ${URL}`, "ppt/notesSlides/notesSlide1.xml b.example"]);
  });

  test("in rich text or OpenDocument gives its links", async () => {
    expect(await listing(String.raw`{\rtf1{\field{\*\fldinst HYPERLINK "\'68ttps://a.ex{\b ample}/"}}\par}`)).toEqual([
      "https://a.example/",
    ]);
    const file = zip({
      mimetype: "application/vnd.oasis",
      "content.xml": `<text:p><text:a xlink:href="${URL}"/></text:p>`,
    });
    expect(await listing(file)).toEqual([`content.xml ${URL}`]);
  });
});

describe("a zip", () => {
  test("is read file by file, whatever each is called", async () => {
    const file = zip({
      "a/b.txt": "b.example",
      "__MACOSX/a/._b.txt": "\0\x05\x16\x07",
      "c.jpg": zip({ d: pdf({ lines: [URL] }) }),
      "e.vbs": "run",
    });
    expect(await listing(file)).toEqual([
      "a/b.txt:1 b.example",
      `c.jpg › d › page 1 ${URL}`,
      "e.vbs !unsupported-file",
    ]);
  });

  test("says which of its files has a password", async () => {
    const file = zip({ "a.txt": "a.example", "b.txt": "b.example" });
    file[file.indexOf("PK\x01\x02") + 8] |= 1;
    expect(await listing(file)).toEqual(["a.txt !encrypted-file", "b.txt:1 b.example"]);
  });
});

test.each([
  ["a folded line", `DESCRIPTION:Please confirm: ${URL}`],
  ["escapes", `DESCRIPTION;LANGUAGE=en:Join:\\n${URL}\\nPIN\\, 44`],
  ["a property of its maker's", `X-MEETING:Join\\n${URL}\\nnow`],
  ["HTML", `X-ALT-DESC;FMTTYPE=text/html:<html>\\n<a href="${URL}">Join</a></html>`],
  ["a parameter", `LOCATION;ALTREP="${URL}":Room 7`],
  ["an attached file", `ATTACH;ENCODING=BASE64;VALUE=BINARY:${Buffer.from(URL).toString("base64")}`],
  ["a malformed line", `see ${URL}`],
])("an invitation gives the link in %s", async (_, line) => {
  const rows = await listing(invitation("ORGANIZER;CN=Desk:mailto:desk@b.example", "RRULE:FREQ=WEEKLY", line));
  expect(rows.map((row) => row.split(" ").at(-1))).toEqual([URL]);
});

import { expect, onTestFinished, test } from "vitest";
import { pdf, pdfLink, qrPicture } from "../document/test-documents";
import { DECODER_SECONDS } from "../limits";
import { eml, listing } from "../test-files";
import { decode } from "./decoder";

const [URL, OTHER] = ["https://a.example/", "https://b.example/"];
const code = await qrPicture(OTHER);
const mailWith = (...files) =>
  eml({ attachments: files.map((file, index) => [`${index}`, "application/octet-stream", file]) });
const endless = pdf({ page: pdfLink(URL), drawing: "0 0 m 612 9 l 600 792 l 0 700 l f ".repeat(50_000) });

function withSeconds(seconds) {
  const before = { ...DECODER_SECONDS };
  Object.assign(DECODER_SECONDS, seconds);
  onTestFinished(() => void Object.assign(DECODER_SECONDS, before));
}

test("a page that takes too much memory is unread, and the rest of its file is read", async () => {
  const stream = ["/Subtype/Form/BBox[0 0 1 1]", Buffer.alloc(300 * 2 ** 20, " ")];
  const bomb = pdf({ page: pdfLink(URL), resources: "/XObject<</X 5 0 R>>", drawing: "/X Do", stream });
  expect(await listing(mailWith(bomb, code))).toEqual(["0 › page 1 !out-of-memory", `0 ${URL}`, `1 ${OTHER}`]);
});

test("a page that takes too long to draw is unread, and its links and the rest of its file are read", async () => {
  withSeconds({ ofStep: 3 });
  expect(await listing(mailWith(endless, code))).toEqual([`0 › page 1 ${URL}`, "0 › page 1 !too-slow", `1 ${OTHER}`]);
});

test("a PDF that unpacks to far more than its size gives its links, and not the files that are too much", async () => {
  const file = "<</Subtype/FileAttachment/Rect[0 0 9 9]/FS<</F(a)/EF<</F 5 0 R>>>>>>";
  const content = pdf({ lines: [URL], page: `/Annots[${file.repeat(9)}]`, stream: ["", Buffer.alloc(10 * 2 ** 20)] });
  const { contents } = await decode({ kind: "pdf", content, seconds: 60 });
  expect(contents.filter(({ text }) => text !== "")).toMatchObject([
    { file: { name: "a" } },
    { text: URL },
    { error: { code: "unpacked-too-large" } },
  ]);
});

test("once a file has used up its time, its other pictures are unread", async () => {
  withSeconds({ ofStep: 3, ofPart: 2, perMebibyte: 0 });
  expect((await listing(mailWith(endless, code))).at(-1)).toBe("1 !too-slow");
});

test("jobs that come at once get their own answers, and one whose caller has left is dropped", async () => {
  const job = async (text, signal) => decode({ kind: "picture", content: await qrPicture(text), seconds: 60 }, signal);
  const settled = await Promise.allSettled([job("a"), job("b", AbortSignal.abort()), job("c")]);
  expect(settled.map(({ value }) => value?.contents[0].code)).toEqual(["a", undefined, "c"]);
});

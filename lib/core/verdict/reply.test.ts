import { afterAll, expect, test } from "vitest";
import { MAX_MESSAGE_LINKS } from "../../readers/limits";
import { eml, outlookMsg } from "../../readers/test-files";
import { createClassifier } from "../../index";

const classifier = await createClassifier();
afterAll(() => classifier.close());

const HONEST = "https://www.wikipedia.org/";
const PHISHING = "https://paypal.com.account-verify.top/signin";
const FLAGGED = expect.stringMatching(/malicious|suspicious/);
const from = (address, mail) => eml(mail).replace("it@sender.example", address);
const honest = (mail) => from("news@wikipedia.org", mail);
const attaching = (message) => [["fwd.eml", "message/rfc822", message]];

test("a message gets one verdict, and each of its links the result that it gets alone", async () => {
  const result = await classifier.classifyMessage(eml({ html: `<a href="${PHISHING}">Open</a>`, text: HONEST }));
  const [bad, good] = await classifier.classify([PHISHING, HONEST]);
  expect(result).toMatchObject({ verdict: FLAGGED, from: "it@sender.example", subject: "Action needed", unread: [] });
  expect(result.links).toEqual([
    { ...bad, part: "HTML" },
    { ...good, part: "Text" },
  ]);
  expect(await classifier.classifyMessage(outlookMsg({ "1000": PHISHING }))).toMatchObject({ verdict: FLAGGED });
});

test("an honest message is benign, with a link or without", async () => {
  for (const text of [HONEST, "See you at noon."]) {
    expect(await classifier.classifyMessage(honest({ text }))).toMatchObject({ verdict: "benign", unread: [] });
  }
});

test.each([
  [
    "an attachment",
    { attachments: [["a.rar", "application/x-rar", "Rar!\x1a\x07\x01\0\0\0"]] },
    "a.rar",
    "unsupported-file",
  ],
  ["a link", { html: '<a href="https://ann:secret@bad^host/">Open</a>' }, "HTML", "not-a-url"],
])("a message with %s that was not read is unknown", async (_, mail, part, code) => {
  const result = await classifier.classifyMessage(honest({ text: HONEST, ...mail }));
  expect(result).toMatchObject({ verdict: "unknown", unread: [{ part, code }] });
  expect(JSON.stringify(result)).not.toContain("secret");
});

test("an attachment that asks for a password flags its message", async () => {
  const attachments = [["a.html", "text/html", '<input type="password">']];
  const { verdict, reasons } = await classifier.classifyMessage(honest({ text: HONEST, attachments }));
  expect([verdict, reasons[0].code]).toEqual([FLAGGED, "password-form"]);
});

test("a forwarded report is judged by the attached message", async () => {
  const report = from("desk@wikipedia.org", {
    text: `Is this real? ${HONEST}`,
    attachments: attaching(eml({ text: PHISHING })),
  });
  const { verdict, probability } = await classifier.classifyMessage(eml({ text: PHISHING }));
  expect(await classifier.classifyMessage(report)).toMatchObject({
    ...{ verdict, probability },
    ...{ from: "it@sender.example", forwardedBy: "desk@wikipedia.org" },
  });
});

test("a harmless attached message does not hide the outer one's link, nor what it left unread", async () => {
  const attachments = attaching(honest({ text: HONEST }));
  expect(await classifier.classifyMessage(eml({ text: PHISHING, attachments }))).toMatchObject({
    verdict: FLAGGED,
    from: "it@sender.example",
  });
  const withArchive = honest({ attachments: [...attachments, ["a.7z", "application/x-7z", "7z\0\0\x01\x02"]] });
  expect(await classifier.classifyMessage(withArchive)).toMatchObject({ verdict: "unknown" });
});

test("links past the limit are reported, and not passed over", async () => {
  const text = `${HONEST}\n`.repeat(MAX_MESSAGE_LINKS + 1) + PHISHING;
  const { verdict, unread } = await classifier.classifyMessage(
    honest({ attachments: [["a.txt", "text/plain", text]] }),
  );
  expect([verdict === "benign", unread[0].code]).toEqual([false, "too-many-links"]);
});

const multipart = (boundary) => `Content-Type: multipart/mixed; boundary=${boundary}\n\n--${boundary}\n`;
const times = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join("");

test.each([
  ["", "not-a-message"],
  [PHISHING, "not-a-message"],
  [JSON.stringify({ message: eml({ text: PHISHING }) }), "not-a-message"],
  [`From \n${eml({})}\nFrom \n${eml({})}`, "several-messages"],
  [multipart("b") + times(60_000, (at) => `${multipart(at)}\nHello\n--${at}--\n--b\n`), "too-many-parts"],
  [times(300, (at) => multipart(`b${at}`)), "too-many-parts"],
  [`Subject: s\n${times(3000, () => `X-Padding: ${"x".repeat(900)}\n`)}\nHello`, "too-many-parts"],
])("what is not one message is refused: %#", async (body, code) => {
  await expect(classifier.classifyMessage(body)).rejects.toMatchObject({ code });
});

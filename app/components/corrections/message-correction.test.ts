import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readAuthentication } from "@/lib/core/input/mail/authentication";
import { eml } from "@/lib/readers/test-files";
import { readLabelledMail } from "@/lib/training/message/labelled-mail";
import { readStored } from "./correction";
import { outlineOf, toArchive, wholeOf } from "./message-correction";

const authentication = { spf: "unaligned", dkim: "pass", dmarc: "fail", policy: "reject" };
const outline = outlineOf({ from: "Jörg <j@shop.example>", subject: "Größe\nBcc: code 481516", authentication }, [
  'https://shop.example/in?psw=sunshine&q="a"',
]);

async function taught(wholes) {
  const stored = JSON.stringify(wholes.map((whole) => ({ outline, label: 1, date: "2026-01-02", whole })));
  const folder = mkdtempSync(join(tmpdir(), "corrections-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "bad-mail.zip"), toArchive(readStored(stored).messages));
  return (await readLabelledMail(join(folder, "bad-mail.zip"), 1)).mails;
}

it("exports an outline that teaching reads as a message, without words or secrets", async () => {
  const [{ message, group }] = await taught([undefined]);
  expect(group).toBe("shop.example");
  expect(message).toMatchObject({
    subject: "Größe Bcc: code ***",
    text: "",
    items: [{ submission: { url: 'https://shop.example/in?psw=***&q="a"' } }],
  });
  expect(readAuthentication(message.headers, "shop.example")).toEqual(authentication);
});

it("exports a whole message with its words, from a file, its source or a paste of it as it is shown", async () => {
  const raw = eml({ text: "Grüße" });
  const originals = [new File([raw], "a.eml"), raw, "Von: j@shop.example\nBetreff: Hallo\n\nGrüße"];
  const mails = await taught(await Promise.all(originals.map((original) => wholeOf(original, outline))));
  expect(mails.map(({ message }) => message.text)).toEqual(originals.map(() => expect.stringContaining("Grüße")));
});

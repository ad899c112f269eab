import { gzipSync } from "node:zlib";
import fc from "fast-check";
import Papa from "papaparse";
import { afterAll, expect, test } from "vitest";
import { EXIT, exitStatus } from "../cli/exit-status";
import { createClassifier, Tally } from "../index";
import {
  external,
  invitation,
  officeFile,
  pdf,
  pdfLink,
  qrPicture,
  tnef,
  zip,
} from "../readers/document/test-documents";
import { SERVER_LOGS, VISIT_LOGS } from "../readers/log/test-logs";
import { eml, outlookMsg, workbook } from "../readers/test-files";

const classifier = await createClassifier();
afterAll(() => classifier.close());

const HONEST = "https://www.wikipedia.org/";
const BAD_HOST = "paypal.com.account-verify.top";
const BAD_LINK = `https://${BAD_HOST}/signin`;
const ATTACKS = ["id=1%27%20UNION%20SELECT%20password%20FROM%20users--", "file=../../../../etc/passwd"];

async function statusOf(content) {
  const tally = new Tally();
  for await (const batch of classifier.scan({ name: "file", content })) tally.add(batch);
  return exitStatus(tally.summary());
}

const base64 = (text) => Buffer.from(text).toString("base64");

/** Each format writes as many links as it has places. */
const FORMATS = {
  list: (a, b, c) => `# From ${a}\n${b}\n\n${c}\n${HONEST}`,
  prose: (a, b, c, d) => `See (${a}), or _${b}_.\n请访问${c}查看。\n[Here](${d}) too.`,
  CSV: (a, b, c, d) => Papa.unparse([[`Made by ${a}`], ["URL", "Next URL", "Note"], [b, c, `went to ${d} later`]]),
  JSON: (a, b, c) => JSON.stringify({ found: [a, { note: `Opened\n${b}` }], [c]: 1 }),
  workbook: (a, b, c, d) =>
    workbook(
      {
        A: [
          ["URL", "Note"],
          [a, `see ${b}`],
        ],
        B: [[{ text: "", link: c }]],
      },
      { "xl/drawings/_rels/d.xml.rels": external(d) },
    ),
  HTML: (a, b, c, d, e) =>
    `<html><a href="${a}">a</a><p onclick="open('${b}')">${c}</p><object data="${d}"></object><script>go(atob("${base64(e)}"))</script>`,
  SVG: (a, b) => `<svg onload="location='${a}'"><a xlink:href="${b}"/></svg>`,
  PDF: (a, b, c) => pdf({ page: pdfLink(a), lines: [b], catalog: `/OpenAction<</S/URI/URI(${c})>>` }),
  Word: (a, b) =>
    officeFile({ "word/document.xml": `<w:p><w:t>${a}</w:t></w:p>`, "word/_rels/document.xml.rels": external(b) }),
  invitation: (a, b) => invitation(`DESCRIPTION:Join\\n${a}\\nnow`, `URL:${b}`),
  picture: (a) => qrPicture(a),
  message: (a, b, c) => `${eml({ text: a, html: `<a href="${b}">b</a>` })}${c}`,
  mailbox: (a, b) => [a, b].map((text) => `From \n${eml({ text })}\n`).join(""),
  Outlook: (a, b, c) => outlookMsg({ "0037": a, "1000": b, "1013": `<a href="${c}">c</a>` }),
  winmail: (a, b, c) => tnef({ text: a, html: `<a href="${b}">b</a>`, files: { "c.txt": c } }),
  ...Object.fromEntries(
    Object.entries(VISIT_LOGS).map(([name, write]) => [
      name,
      (a, b, c) => write([a, b, c].map((url) => new URL(url).host)),
    ]),
  ),
};

const WRAPPERS = {
  gzip: (content) => gzipSync(content),
  zip: (content) => zip({ "a.txt": HONEST, b: content }),
  // A type and a name that say it is nothing to read.
  mail: (content) => eml({ text: HONEST, attachments: [["a.mp3", "audio/mpeg", content]] }),
};
const wrappers = fc.array(fc.constantFrom(...Object.keys(WRAPPERS)), { maxLength: 2 });
const wrapped = (content, names) => names.reduce((inner, name) => WRAPPERS[name](Buffer.from(inner)), content);

test.each(Object.entries(FORMATS))("a bad link anywhere in %s is flagged, however it is packed", async (_, write) => {
  const links = (place) => Array.from({ length: write.length }, (_, index) => (index === place ? BAD_LINK : HONEST));
  expect(await statusOf(await write(...links(-1)))).toBe(EXIT.clean);
  for (let place = 0; place < write.length; place++) {
    const content = await write(...links(place));
    const property = fc.asyncProperty(wrappers, async (names) => {
      expect(await statusOf(wrapped(content, names)), `place ${place}`).toBe(EXIT.flagged);
    });
    await fc.assert(property, { seed: place + 1, numRuns: 3, examples: [[[]]] });
  }
});

test.each(Object.entries(SERVER_LOGS))("an attack on any line of %s is flagged", async (_, write) => {
  const requests = Array.from({ length: 300 }, () => ({ path: "/about" }));
  expect(await statusOf(write(requests))).toBe(EXIT.clean);
  const property = fc.asyncProperty(fc.nat(299), fc.constantFrom(...ATTACKS), async (line, query) => {
    expect(await statusOf(write(requests.with(line, { path: "/item", query })))).toBe(EXIT.flagged);
  });
  await fc.assert(property, { seed: 1, numRuns: 3 });
});

test("a file that is cut short after its bad link is never clean", async () => {
  const names = ["workbook", "PDF", "Word", "picture", "Outlook", "winmail", "JSON", "HAR"];
  const files = await Promise.all(
    names.map(async (name) => Buffer.from(await FORMATS[name](...Array(5).fill(BAD_LINK)))),
  );
  const property = fc.asyncProperty(
    fc.nat(files.length - 1),
    fc.integer({ min: 60, max: 99 }),
    async (kind, percent) => {
      const cut = files[kind].subarray(0, Math.floor((files[kind].length * percent) / 100));
      expect(await statusOf(WRAPPERS.mail(cut))).not.toBe(EXIT.clean);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { loadClassifier } from "../../../host/load-classifier";
import { readPastedText } from "../../../readers/pasted-text";
import { eml, logLine } from "../../../readers/test-files";
import { InputError } from "../../input/target";

const classifier = await loadClassifier();
afterAll(() => classifier.close());

const HONEST = "https://www.wikipedia.org/";
const LOOKALIKE = "https://paypa1.com/signin";
const ATTACK = "1' UNION SELECT name,password FROM users--";
const FLAGGED = expect.stringMatching(/malicious|suspicious/);
const withReaders = (text, options) => classifier.current.classifyText(text, { ...options, readText: readPastedText });

describe.each([
  ["alone", (text, options) => classifier.current.classifyText(text, options)],
  ["with the readers of files", withReaders],
])("the core, %s,", (_, judge) => {
  test("gives one URL the result that it gets as one", async () => {
    const [alone] = await classifier.classify([{ url: LOOKALIKE }], { explain: true });
    const { verdict, probability, reasons } = alone;
    expect(await judge(` ${LOOKALIKE}\n`, { explain: true })).toEqual({
      ...{ verdict, probability, reasons, isMessage: false, unread: [] },
      links: [{ ...alone, part: "", judged: { url: LOOKALIKE } }],
    });
  });

  test.each([
    [`${HONEST}\n${LOOKALIKE}\n${HONEST}`, [LOOKALIKE, HONEST]],
    [HONEST + LOOKALIKE, [HONEST, LOOKALIKE]],
    [`${HONEST}?a=1 then sign in at ${LOOKALIKE}`, [`${HONEST}?a=1`, LOOKALIKE]],
    ["Pay at usps-redeliver.top.Track at usps.com", ["usps-redeliver.top", "usps.com"]],
    ["paypa1.com.Thanks", ["paypa1.com"]],
    [`It's simple, run this:\ncurl ${HONEST} -d "id=${ATTACK}"`, [HONEST]],
  ])("flags %j", async (text, urls) => {
    const { verdict, links } = await judge(text);
    expect([verdict, links.map(({ url }) => url).sort()]).toEqual([FLAGGED, urls.sort()]);
  });

  test("judges each of several commands by its own body, and echoes none unasked", async () => {
    const reply = await judge(`curl '${HONEST}' -b 'session=s3cret' -d id=7 ;\ncurl '${HONEST}' -d "id=${ATTACK}"`);
    expect([reply.verdict, ...reply.links.map(({ verdict }) => verdict)]).toEqual([FLAGGED, "benign", FLAGGED]);
    expect(JSON.stringify(reply)).not.toContain("s3cret");
  });

  test.each([
    [
      `:authority\nwww.wikipedia.org\n:method\nGET\n:path\n/find?id=${encodeURIComponent(ATTACK)}\naccept\n*/*`,
      "query",
    ],
    [`:method: GET\n:authority: www.wikipedia.org\n:path: /\ncookie: id=${ATTACK}`, "cookie"],
  ])("finds the attack in %j", async (text, location) => {
    expect((await judge(text, { explain: true })).links).toMatchObject([
      { host: "www.wikipedia.org", verdict: FLAGGED, explanation: { attack: { location, parameter: "id" } } },
    ]);
  });

  test.each([
    "From: Support <help@paypa1.com>\nSent: Monday, 4 January 2027 09:12\nTo: Dana\nSubject: Your account",
    "From: Support [mailto:help@paypa1.com]\r\n\r\nSent: Monday\r\n\r\nSubject: Your account",
    "Is this real?\n\n---------- Forwarded message ---------\n> **From:** Support <help@paypa1.com>\n> **Subject:** Your account",
    "Von: Support <help@paypa1.com>\nGesendet: Montag\nAn: Dana\nBetreff: Your account",
    "Subject:\tYour account\nFrom:\nSupport <help@paypa1.com>\nDate:\tMonday",
    "发件人：Support <help@paypa1.com>\n主题：Your account",
  ])("takes %j for an e-mail, and flags its sender", async (top) => {
    for (const body of [`See ${HONEST}`, "Please reply."]) {
      expect(await judge(`${top}\n\n${body}`)).toMatchObject({
        ...{ verdict: FLAGGED, isMessage: true, from: "help@paypa1.com", subject: "Your account" },
      });
    }
  });

  test("calls nothing benign that it did not read", async () => {
    expect(await judge(`curl ${HONEST} -d @order.json`)).toMatchObject({
      verdict: "unknown",
      unread: [{ code: "file-not-sent", input: "@order.json" }],
    });
    expect((await judge(eml({ text: LOOKALIKE }))).verdict).not.toBe("benign");
  });

  test.each([
    ["", "empty-url"],
    ["hello", "not-a-url"],
    ["See you at noon.", "no-url-found"],
    [`curl ${HONEST} -d 'a`, "bad-curl"],
  ])("refuses %j", (text, code) => expect(judge(text)).rejects.toMatchObject({ code }));

  test("answers or refuses any mix of what it knows", () => {
    const piece = fc.constantFrom(
      ...[
        "curl ",
        "-H ",
        "'",
        '"',
        "\n",
        "\n",
        " ",
        ";",
        "^",
        "\\",
        ":path",
        ":authority",
        ": ",
        "From: ",
        "Subject: ",
      ],
      ...["GET /", "a@b.example", "<", HONEST, "a.example", ".Next", "?q=", "Received: ", "\0"],
    );
    const property = fc.asyncProperty(fc.array(piece, { maxLength: 14 }), async (pieces) => {
      const reply = await judge(pieces.join(""), { explain: true }).catch((error) => error);
      if (reply instanceof Error) expect(reply).toBeInstanceOf(InputError);
      else expect(reply.verdict === "benign" && reply.unread.length > 0).toBe(false);
    });
    return fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test.each([
  [eml({ html: `<a href="${LOOKALIKE}">${HONEST}</a>` }), LOOKALIKE],
  [logLine("GET /?f=../../etc/passwd HTTP/1.1"), "/?f=../../etc/passwd"],
  [`<html><a href="https://paypa&#49;.com/signin">Sign in</a></html>`, LOOKALIKE],
])("the readers of files find the link in %j", async (text, url) => {
  expect(await withReaders(text)).toMatchObject({ verdict: FLAGGED, links: [{ url }] });
});

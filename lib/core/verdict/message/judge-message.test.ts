import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { createClassifier } from "../../../index";
import { codesOf, eml, FAILED, PASSED } from "./fixtures";

const classifier = await createClassifier();
afterAll(() => classifier.close());

const judge = (mail) => classifier.classifyMessage(eml(mail));
const FLAGGED = expect.stringMatching(/suspicious|malicious/);
const TRACKER = `https://click.ikea.com/?qs=${"7be0".repeat(20)}`;
const PADDING = "The minutes of the allotment meeting are on the board, and the shed needs a new roof. ".repeat(30);
const SCAM = {
  from: "Barrister Colin Mensah <chambers.cm@gmail.com>",
  subject: "Your late relative's estate",
  headers: ["Reply-To: cm.legal.desk@yahoo.com"],
  text: "Dear friend, my late client left USD 8,400,000 in a bank here, with no next of kin. I propose to present you as the beneficiary, and we share the funds. Keep this confidential, and send your full name and phone number.",
};
const LURE = {
  from: "Mail Administrator <admin@hartwell-joinery.net>",
  subject: "Your mailbox password expires today",
  text: "Dear user, your password expires today and incoming messages are pending. Verify your account now to avoid suspension: https://www.rosedale-kennels.com/files/view",
};

describe("honest mail", () => {
  test.each([
    ["a shop's receipt", "ikea.com", "https://www.ikea.com/orders https://www.instagram.com/ikea"],
    ["a small firm's letter", "baeckerei-brandt.de", "https://baeckerei-brandt.de/sortiment"],
    ["a friend's note", "gmail.com", "https://www.riversidegardenclub.org/events/spring-fair"],
    ["a message without links", "baeckerei-brandt.de", ""],
    ["a phone's signature", "gmail.com", "Get Outlook for iOS <https://aka.ms/o0ukef>"],
    ["Windows' signature", "live.com", "Sent from Mail <https://go.microsoft.com/fwlink/?LinkId=550986>"],
    ["talk about code", "gmail.com", "It is set in configure.in, and the build stops at Config.in:10656 here."],
  ])("%s is benign", async (_, domain, text) => {
    expect((await judge({ from: `ann@${domain}`, text: `Here it is. ${text}` })).verdict).toBe("benign");
  });

  test.each([
    ["Reset your password", "Someone asked to reset the password of your account. This link expires in one hour:"],
    ["Passwort zurücksetzen", "Klicken Sie hier, um das Passwort Ihres Kontos jetzt zurückzusetzen:"],
    ["Redefinição de senha", "Sua conta foi bloqueada. Clique no link para confirmar seus dados e criar uma senha:"],
    ["重置密码", "您的账户需要验证。请在二十四小时内点击下面的链接重置密码:"],
    ["Сброс пароля", "Чтобы восстановить доступ к учётной записи, перейдите по ссылке:"],
  ])("a real “%s” passes, from a large firm or a small one", async (subject, words) => {
    for (const domain of ["ikea.com", "baeckerei-brandt.de"]) {
      const text = `${words} https://www.${domain}/account/reset?token=Zk29xQ`;
      expect((await judge({ from: `no-reply@${domain}`, subject, text })).verdict).toBe("benign");
    }
  });

  test.each([
    ["drive-shares-noreply@google.com", "https://docs.google.com/spreadsheets/d/1aB2cD3eF4gH5iJ6/edit"],
    ["no-reply@dropbox.com", "https://www.dropbox.com/scl/fo/x7kq29ab/AB12"],
    ["forms@baeckerei-brandt.de", ""],
  ])("%s may write for a person, and have replies go to their free mailbox", async (address, link) => {
    const mail = { subject: "Rota for March", text: `Tom added a note: the rota is done, have a look. ${link}` };
    const message = await judge({ ...mail, from: `Tom <${address}>`, headers: ["Reply-To: tom.lee@gmail.com"] });
    expect(message.verdict).not.toEqual(FLAGGED);
  });

  test("an attack in a link's query sets no floor, and is still no all-clear", async () => {
    const text =
      "The crash came from https://www.kernel.org/search?q=1%27%20UNION%20SELECT%20password%20FROM%20users--";
    const message = await judge({ from: "ann@gmail.com", text });
    expect([message.verdict, message.links[0].verdict]).toEqual(["unknown", "malicious"]);
  });
});

describe("hidden targets", () => {
  test("the click trackers of a firm that signs its mail leave it benign, and say why", async () => {
    const message = await judge({ from: "news@ikea.com", text: TRACKER });
    expect([message.verdict, codesOf(message)]).toEqual(["benign", ["signed-sender"]]);
  });

  test.each([
    ["no signature", { results: [] }],
    ["another domain's signature", { results: ["mx.example.org; dkim=pass header.d=bulk.example"] }],
    ["a free mailbox", { from: "ann@gmail.com" }],
    ["a shortener beside them", { text: `${TRACKER} https://bit.ly/3xK9aQ` }],
  ])("with %s it is unknown", async (_, change) => {
    const message = await judge({ from: "news@ikea.com", text: TRACKER, ...change });
    expect([message.verdict, codesOf(message)]).toEqual(["unknown", expect.arrayContaining(["opaque"])]);
  });
});

describe("fraud that only its words show", () => {
  test.each([
    ["a scam", SCAM, /beneficiary|funds|kin/],
    ["a lure", LURE, /verify|pending|expires/],
  ])("%s is flagged, with up to three reasons and the words that weighed", async (_, mail, word) => {
    const message = await judge(mail);
    expect(message.verdict).toEqual(FLAGGED);
    expect(codesOf(message)).toContain("fraud-wording");
    expect(new Set(codesOf(message)).size).toBe(message.reasons.length);
    expect(message.reasons.length).toBeLessThanOrEqual(3);
    expect(message.words.join()).toMatch(word);
  });

  test.each([
    ["a book's chapter before it", (text) => ({ text: `${PADDING.repeat(40)}\n${text}` })],
    ["honest text before it", (text) => ({ text: `${PADDING}\n${text}` })],
    ["honest text and a famous link after it", (text) => ({ text: `${text}\n${PADDING} https://www.bbc.co.uk/` })],
    [
      "hidden text in its words",
      (text) => ({ html: text.replace(/\b(?<![./])([a-z]{3})(?=[a-z]+ )/g, "$1<i hidden>shed</i>") }),
    ],
    ["invisible letters in its words", (text) => ({ text: text.replace(/ ([a-z]{2})(?=[a-z]+ )/g, " $1\u200b") })],
    ["Cyrillic letters in its words", (text) => ({ text: text.replace(/(?<= [a-z]+)e(?=[a-z]+ )/g, "\u0435") })],
  ])("%s does not hide it", async (_, disguise) => {
    for (const mail of [SCAM, LURE])
      expect((await judge({ ...mail, ...disguise(mail.text) })).verdict).toEqual(FLAGGED);
  });
});

describe("senders", () => {
  test.each([
    ["From", { from: "service@paypa1.com" }],
    ["From, after a comma", { from: "Service, <service@paypa1.com>" }],
    ["a second From", { from: "ann@gmail.com", headers: ["From: service@paypa1.com"] }],
    ["Reply-To", { from: "ann@gmail.com", headers: ["Reply-To: service@paypa1.com"] }],
    ["Sender", { from: "ann@gmail.com", headers: ["Sender: service@paypa1.com"] }],
    ["an inline forward", { from: "ann@gmail.com", text: "Real?\n\nFrom: <service@paypa1.com>\nSubject: Hi\n\nHi" }],
  ])("a lookalike in %s is flagged, with no link", async (_, mail) => {
    const { verdict, reasons } = await judge(mail);
    expect([verdict, reasons[0]]).toMatchObject(["malicious", { code: "flagged-sender", brand: "PayPal" }]);
  });

  test.each(["micros0ft-support.com", "paypal-billing.com", "g00gle-security.net", "barclays-notices.com"])(
    "a sender at %s is as bad as its domain alone",
    async (domain) => {
      const [alone, message] = [await classifier.classify(domain), await judge({ from: `help@${domain}` })];
      expect([alone.verdict, codesOf(message)[0]]).toEqual([FLAGGED, "flagged-sender"]);
      expect(message.probability).toBeGreaterThanOrEqual(alone.probability);
    },
  );

  test.each([
    ["Netflix Billing <ann@hartwell-joinery.net>", "name-is-brand"],
    ["PayPal <ann.lee@gmail.com>", "name-is-brand"],
    ['"billing@netflix.com" <ann@hartwell-joinery.net>', "name-is-address"],
    ['"it@northgate-dental.com" <ann@hartwell-joinery.net>', "name-is-address"],
    ["boss@northgate-denta1.com", "lookalike-of-reader"],
    ["boss@northgatedental.com", "lookalike-of-reader"],
    ["boss@northgate-dental-payroll.com", "lookalike-of-reader"],
  ])("%s poses as another", async (from, code) => {
    const message = await judge({ from });
    expect([message.verdict, codesOf(message)[0]]).toEqual([FLAGGED, code]);
  });

  test.each([
    "Netflix <info@mailer.netflix.com>",
    "Chase Miller <chase.miller@gmail.com>",
    "Ann at the Apple Tree Nursery <ann@hartwell-joinery.net>",
    "boss@northgate-dental.com",
  ])("%s does not", async (from) => {
    expect((await judge({ from })).verdict).toBe("benign");
  });
});

describe("failed sender checks", () => {
  const LIST = ["List-Id: <users.lists.example.org>"];
  test.each([
    ["a brand's domain", { from: "service@paypal.com", results: [FAILED] }],
    ["the reader's domain", { from: "boss@northgate-dental.com", results: [FAILED] }],
    ["a domain that rejects such mail", { from: "ann@baeckerei-brandt.de", results: [`${FAILED} (p=REJECT)`] }],
  ])("for %s flag a message, whatever explains them", async (_, mail) => {
    for (const excuse of [{}, { headers: LIST }, { results: [`${mail.results[0]}; arc=pass`, PASSED] }]) {
      const message = await judge({ ...mail, ...excuse });
      expect([message.verdict, codesOf(message)[0]]).toEqual([FLAGGED, "forged-sender"]);
    }
  });

  test.each([
    [{ results: [FAILED], headers: LIST }, "authentication-explained"],
    [{ results: [`${FAILED}; arc=pass`] }, "authentication-explained"],
    [{ results: [FAILED] }, "authentication-failed"],
  ])("for another domain make it unknown: %j", async (mail, code) => {
    const message = await judge({ from: "ann@baeckerei-brandt.de", ...mail });
    expect([message.verdict, codesOf(message)]).toEqual(["unknown", [code]]);
    expect(message.authentication).toMatchObject({ spf: "fail", dkim: "none", dmarc: "fail" });
  });

  test("results that are absent are no failure", async () => {
    expect((await judge({ from: "service@paypal.com", results: [] })).verdict).toBe("benign");
  });
});

describe("attachments", () => {
  test.each([
    [["setup.EXE"], "dangerous-attachment"],
    [["order.js"], "dangerous-attachment"],
    [["scan.iso "], "dangerous-attachment"],
    [["invoice", "application/x-msdownload"], "dangerous-attachment"],
    [["invoice.pdf   .scr"], "disguised-attachment"],
    [["invoice.pdf.html", "text/html"], "disguised-attachment"],
    [["invoice\u202efdp.exe"], "disguised-attachment"],
  ])("%j flags its message", async (attachment, code) => {
    const message = await judge({ from: "ann@ikea.com", attachment });
    expect([message.verdict, codesOf(message)[0]]).toEqual([FLAGGED, code]);
  });

  test.each(["notes.v2.txt", "report.pdf.txt", "example.com.txt"])("%s does not", async (name) => {
    expect((await judge({ from: "ann@ikea.com", attachment: [name, "text/plain"] })).verdict).toBe("benign");
  });
});

test("a policy adds brands, blocks senders, and names the servers whose results count", async () => {
  const policy = join(mkdtempSync(join(tmpdir(), "policy-")), "policy.json");
  const brands = [{ name: "Fernhill Credit", domains: ["fernhillcredit.com"] }];
  writeFileSync(policy, JSON.stringify({ brands, block: ["hartwell-joinery.net"], mailServers: ["mx.example.org"] }));
  const guarded = await createClassifier({ policy });
  const mails = [
    { from: "Fernhill Credit Support <ann@gmail.com>" },
    { from: "ann@fernhi11credit.com" },
    { from: "ann@hartwell-joinery.net" },
    { from: "service@paypal.com", results: ["relay.example.net; dmarc=pass", FAILED] },
  ];
  const messages = await Promise.all(mails.map((mail) => guarded.classifyMessage(eml(mail))));
  await guarded.close().then(() => rmSync(join(policy, ".."), { recursive: true }));
  expect(messages.map((message) => codesOf(message)[0])).toEqual([
    "name-is-brand",
    "flagged-sender",
    "flagged-sender",
    "forged-sender",
  ]);
});

test("no sender, header or padding clears a link that is malicious, or that a rule flags", () => {
  const bad = fc.constantFrom("https://usps-redelivery-fee.icu/", "https://paypa1.com/", "https://micorsoft.com/");
  const domain = fc.constantFrom("paypal.com", "google.com", "wikipedia.org");
  const results = fc.subarray([PASSED, PASSED, FAILED]);
  const headers = fc.subarray(["List-Id: <a.example.org>", "In-Reply-To: <1@example.org>"]);
  const property = fc.asyncProperty(
    bad,
    domain,
    fc.nat(20),
    results,
    headers,
    async (url, sender, padding, ...rest) => {
      const honest = Array.from({ length: padding }, (_, index) => `https://www.${sender}/${index}`);
      const text = [...honest, url, PADDING].join("\n");
      const message = await judge({ from: `ann@${sender}`, text, results: rest[0], headers: rest[1] });
      expect(message.probability).toBeGreaterThanOrEqual((await classifier.classify(url)).probability);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 40 });
});

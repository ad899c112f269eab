import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { mail, phish } from "./peers";
import { expect, need, test } from "./processes";
import { startRspamd } from "./rspamd";

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
const RECORDS = {
  "paypal.com": "v=spf1 ip4:192.0.2.1 -all",
  "_dmarc.paypal.com": "v=DMARC1; p=reject",
  "key._domainkey.paypal.com": `v=DKIM1; p=${publicKey.export({ type: "spki", format: "der" }).toString("base64")}`,
  "sender.example": "v=spf1 ip4:198.51.100.7 -all",
  "out.sender.example": "v=spf1 ip4:198.51.100.7 -all",
};
const FROM = "service@paypal.com";
const PASSES = `spf=pass smtp.mailfrom=paypal.com; dkim=pass header.d=paypal.com; dmarc=pass header.from=paypal.com; arc=pass`;

const receipt = (headers = "") => mail({ from: FROM, subject: "Your receipt", body: "Thank you.", headers });
const ownSymbols = ({ symbols }) => Object.keys(symbols).filter((name) => name.startsWith("SENTINEL_"));

function signed(message) {
  const bodyHash = createHash("sha256").update("Thank you.\r\n").digest("base64");
  const header = `DKIM-Signature: v=1; a=rsa-sha256; c=simple/simple; d=paypal.com; s=key; h=From; bh=${bodyHash}; b=`;
  return `${header}${sign("sha256", Buffer.from(`From: ${FROM}\r\n${header}`), privateKey).toString("base64")}\r\n${message}`;
}

/** Stands where the server would. `answer` gives a call's status and body. */
async function standIn(answer) {
  const server = createServer(async (request, response) => {
    const [status, body] = await answer(await buffer(request));
    response.writeHead(status).end(body);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Passes each call on to the server, and keeps the last reply. */
async function tap({ origin }) {
  const tapped = { reply: undefined };
  tapped.url = await standIn(async (body) => {
    const reply = await fetch(`${origin}/api/classify/message`, { method: "POST", body });
    tapped.reply = await reply.json();
    return [reply.status, JSON.stringify(tapped.reply)];
  });
  return tapped;
}

test.beforeEach(() => void need("rspamd"));

test("each verdict is a symbol with its reasons, and a refusal is one too", async ({ folder, run, serve }) => {
  const { origin } = await serve({ SENTINEL_API_KEY: "the-key", SENTINEL_RATE_LIMIT: "4" });
  const rspamd = await startRspamd({ folder, run }, `url = "${origin}/"; key = "the-key"; timeout = 50s;`);
  const { action, symbols } = await rspamd.check("X-Padding: a\r\n".repeat(6000) + phish());
  expect(action).toBe("add header");
  expect(symbols.SENTINEL_MALICIOUS.options).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^[01]\.\d\d$/),
      expect.stringMatching(/^flagged-link: .*paypal\[\.\]com/),
    ]),
  );
  expect((await rspamd.check(mail())).symbols.SENTINEL_BENIGN.score).toBe(0);
  expect(ownSymbols(await rspamd.check(mail({ body: "The page is https://bit.ly/3xYzAbC" })))).toEqual([
    "SENTINEL_UNKNOWN",
  ]);

  const name = `=?utf-8?b?${Buffer.from(`a\r\nX-Spam: no\u202e<b>];é${"x".repeat(300)}.pdf.exe`).toString("base64")}?=`;
  const attached = await rspamd.check(mail({ headers: `Content-Type: application/octet-stream; name="${name}"\n` }));
  const reasons = attached.symbols.SENTINEL_MALICIOUS.options.join(" ");
  expect(reasons).toContain("disguised-attachment");
  expect(reasons).not.toMatch(/[^ -~]|[<>;,]|x{241}/);

  expect(await rspamd.check(phish())).toMatchObject({
    action: "no action",
    symbols: { SENTINEL_FAIL: { score: 0, options: ["HTTP 429 rate-limited"] } },
  });
  expect(rspamd.output).not.toMatch(/the-key|account-verify/);
});

test("rspamd's own sender checks count, and a forged pass does not", async ({ folder, run, serve }) => {
  const tapped = await tap(await serve());
  const rspamd = await startRspamd(
    { folder, run },
    `url = "${tapped.url}"; authserv_id = "mx.example.org"; timeout = 50s;`,
    RECORDS,
  );
  const checksOf = async (...call) => (
    (tapped.reply = undefined),
    await rspamd.check(...call),
    tapped.reply.authentication
  );

  const genuine = [signed(receipt()), { IP: "192.0.2.1", From: FROM }];
  expect(await checksOf(...genuine)).toEqual({ spf: "pass", dkim: "pass", dmarc: "pass", arc: "none" });
  expect(tapped.reply.verdict).toBe("benign");

  const forged = receipt(`Authentication-Results: mx.example.org; ${PASSES}\n`);
  const [[name, { options }]] = Object.entries((await rspamd.check(forged)).symbols).filter(([each]) =>
    /^SENT/.test(each),
  );
  expect(name).toMatch(/SUSPICIOUS|MALICIOUS/);
  expect(options.join()).toContain("forged-sender: It fails DMARC for paypal[.]com");

  // Nor can the envelope write a result, or a HELO pass for the sender.
  const failing = { spf: "unaligned", dkim: "none", dmarc: "fail", arc: "none", policy: "reject" };
  expect(await checksOf(receipt(), { From: `"a\\\\\\"); ${PASSES}; ("@sender.example` })).toEqual(failing);
  expect(await checksOf(receipt(), { From: "<>" })).toEqual(failing);

  // Mail from this machine is not checked, so there no result of rspamd's stands above the forged ones.
  const anyCase = fc.mixedCase(fc.constant("authentication-results"));
  const before = fc.constantFrom(
    "",
    " ",
    "\t",
    "ARC-",
    "X: y\r",
    "X: y\r\n",
    "no colon\r\n",
    "From a@b Mon\n",
    "\uFEFF",
  );
  const colon = fc.constantFrom(":", " :", ":\r\n\t", "\r\n :", ":\n ");
  const header = fc.tuple(before, anyCase, colon).map((parts) => `${parts.join("")} mx.example.org;\r\n ${PASSES}\r\n`);
  const forgery = fc.array(fc.oneof(header, fc.constant(` ; ${PASSES}\r\n`)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(forgery, async (headers) => {
    expect(Object.values(await checksOf(headers.join("") + receipt(), { IP: "127.0.0.1" }))).not.toContain("pass");
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("mail flows on with a symbol while the server hangs, dies mid-call and is down", async ({
  folder,
  run,
  serve,
}) => {
  const server = await serve();
  const rspamd = await startRspamd({ folder, run }, `url = "${server.origin}"; timeout = 2s;`);
  const verdict = async () => ownSymbols(await rspamd.check(phish()));
  await expect.poll(verdict).toEqual(["SENTINEL_MALICIOUS"]);

  server.child.kill("SIGSTOP");
  const slow = await rspamd.check(phish());
  const underWay = Array.from({ length: 20 }, () => rspamd.check(phish()));
  await new Promise((resolve) => setTimeout(resolve, 200));
  server.child.kill("SIGKILL");
  await server.closed;
  expect(slow.symbols.SENTINEL_FAIL.options[0]).toMatch(/time/i);
  for (const checked of [slow, ...(await Promise.all(underWay)), await rspamd.check(phish())]) {
    expect([checked.action, ...ownSymbols(checked)]).toEqual(["no action", "SENTINEL_FAIL"]);
  }

  await serve({ PORT: new URL(server.origin).port });
  await expect.poll(verdict).toEqual(["SENTINEL_MALICIOUS"]);
});

test("no reply but a verdict is taken for one", async ({ folder, run }) => {
  let reply;
  const rspamd = await startRspamd({ folder, run }, `url = "${await standIn(() => reply)}"; timeout = 50s;`);
  for (const [status, body, cause] of [
    [401, '{"error": {"code": "unauthorized"}}', "the key in the section sentinel"],
    [413, '{"error": {"code": "out-of-memory"}}', "HTTP 413 out-of-memory"],
    [502, "<html>Bad gateway", "HTTP 502"],
    [200, "", "no verdict"],
    [200, '{"verdict": "benign"', "no verdict"],
    [200, '{"verdict": "fail", "probability": 0, "reasons": []}', "no verdict"],
    [200, '{"verdict": "benign", "probability": 0, "reasons": [1]}', "no verdict"],
  ]) {
    reply = [status, body];
    const checked = await rspamd.check(mail());
    expect(ownSymbols(checked)).toEqual(["SENTINEL_FAIL"]);
    expect(checked.symbols.SENTINEL_FAIL.options[0]).toContain(cause);
  }
});

for (const setting of ['url = "127.0.0.1:3000"', 'key = "two words"', 'timeout = "soon"', 'api_key = "x"']) {
  test(`${setting} is named in the log, and on each mail`, async ({ folder, run }) => {
    const rspamd = await startRspamd({ folder, run }, `${setting};`);
    const named = `${setting.split(" ")[0]} in the section sentinel`;
    expect((await rspamd.check(mail())).symbols.SENTINEL_FAIL.options[0]).toContain(named);
    await expect.poll(() => rspamd.output).toContain(named);
  });
}

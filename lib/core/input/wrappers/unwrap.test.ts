import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { readTarget } from "../read-target";
import { MAX_WRAPPERS } from "../target";

const read = (url) => readTarget({ url });
const TARGET = "https://example.com/a-b?x=1";
const ENCODED = encodeURIComponent(TARGET);
const BASE64 = Buffer.from(TARGET).toString("base64url");
const safeLink = (url) => `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&reserved=0`;

test.each([
  safeLink(TARGET),
  `https://nam02.safelinks.protection.outlook.com/ap/w-59584e83/?data=05&amp;url=${ENCODED}`,
  `https://outlook.office.com/mail/safelink.html?url=${ENCODED.replace("example", "exa\r\nmple")}&corid=1`,
  "https://urldefense.proofpoint.com/v2/url?u=https-3A__example.com_a-2Db-3Fx-3D1&d=X&c=Y",
  `https://urldefense.com/v3/__${TARGET}__;!!AA!BB$`,
  `hxxps://www[.]google[.]co[.]uk/url?sa=t&q=&url=${ENCODED}`,
  "GOOGLE.com./amp/s/example.com/a-b?x=1",
  `https://google.de/url?q=${encodeURIComponent("/amp/s/example.com/a-b?x=1")}`,
  "https://example-com.cdn.ampproject.org/c/s/example.com/a-b?x=1",
  "https://example-com.translate.goog/a-b?x=1&_x_tr_sl=auto&_x_tr_tl=en",
  `https://l.facebook.com/l.php?u=${ENCODED}&h=AT0`,
  `https://www.youtube.com/redirect?event=video&q=${ENCODED}`,
  `https://www.linkedin.com/safety/go/?url=${ENCODED}`,
  `https://www.bing.com/ck/a?!&&p=1&u=a1${BASE64}&ntb=1`,
  `https://eu-west-1.protection.sophos.com?d=example.com&u=${BASE64}`,
  `https://r.search.yahoo.com/_ylt=A;_ylu=B/RV=2/RU=${ENCODED}/RK=2/RS=C`,
  `https://secure-web.cisco.com/1a_B-c/${ENCODED}`,
  `https://abc.r.us-east-1.awstrack.me/L0/${ENCODED}/1/0100`,
  `https://protect.checkpoint.com/v2/___${TARGET}___.YzJl`,
  `https://href.li/?${TARGET}`,
  `https://protect.checkpoint.com/v2/r01/___${TARGET}___.YzJl`,
  `https://atpscan.global.hornetsecurity.com/?d=Xy&u=${ENCODED}`,
  `https://linklock.titanhq.com/analyse?url=${ENCODED}&data=eJw`,
  `https://links.uk.defend.egress.com/Warning?crId=6a&Base64Url=${deflateSync(TARGET).toString("base64url")}&@OriginalLink=example.com`,
  `https://m365.eu.vadesecure.com/safeproxy/v4?f=Xy&u=${ENCODED}`,
  `https://urlsand.esvalabs.com/?u=${ENCODED}&e=62`,
  `https://scanmail.trustwave.com/?c=74&d=ov&u=${ENCODED}`,
  `https://link.edgepilot.com/s/45/4i?u=${ENCODED}`,
  `https://clicktime.symantec.com/99d?u=${ENCODED}`,
  `https://click.pstmrk.it/3s/${encodeURIComponent(TARGET.slice(8))}/Y8/2B/AQ`,
  `https://mail.sender.example/CL0/${ENCODED}/1/0100018f2a3b4c5d-000000/Ab=`,
  `https://e.sender.example/e/c/${Buffer.from(JSON.stringify({ id: 1, href: TARGET })).toString("base64url")}/${"0f".repeat(32)}`,
  `https://click.sender.example/4xkh21n170bbg42y6b/96nmw8rpd7/${BASE64}`,
])("unwraps %j", (pasted) => {
  expect(read(pasted).url).toBe(TARGET);
});

test.each([
  ["https://example.com/p*top__;Iw", "https://example.com/p#top"],
  ["https://example.com/caf**A__;w6k", "https://example.com/café"],
  ["https:/example.com/*a**Bb*__;w6nigqwj", "https://example.com/éa€b#"],
])("restores what Proofpoint v3 took out of %s", (wrapped, url) => {
  expect(read(`https://urldefense.com/v3/__${wrapped}!!AA!BB$`).url).toBe(url);
});

test("restores a character that spans two of Proofpoint's runs", () => {
  const path = "語".repeat(30);
  const wrapped = `https://example.com/**_**X__;${Buffer.from(path).toString("base64url")}`;
  expect(read(`https://urldefense.com/v3/__${wrapped}!!AA!BB$`).url).toBe(`https://example.com/${path}`);
});

test.each([
  ["bank-example.translate.goog/a?_x_tr_hp=not--the--&_x_tr_sl=auto", "https://not-the-bank.example/a"],
  ["1-de--at-shop-example.translate.goog/?_x_tr_enc=1&_x_tr_sch=http", "http://de-at.shop.example/"],
  ["0-bcher--kva-example.translate.goog/?_x_tr_enc=0", "https://xn--bcher-kva.example/"],
  ["1-example.translate.goog/?_x_tr_sl=de#top", "https://1.example/#top"],
])("reads the host that Google Translate spells as %s", (wrapped, url) => {
  expect(read(wrapped).url).toBe(url);
});

test("unwraps nested redirectors, up to a limit", () => {
  const nested = (depth) => (depth === 0 ? TARGET : safeLink(nested(depth - 1)));
  const { url, wrappers } = read(safeLink("https://urldefense.com/v3/__https://example.com/p*top__;Iw!!AA!BB$"));
  expect(url).toBe("https://example.com/p#top");
  expect(wrappers.map(({ target }) => target.host)).toEqual([
    "eur01.safelinks.protection.outlook.com",
    "urldefense.com",
  ]);
  expect(read(nested(MAX_WRAPPERS)).url).toBe(TARGET);
  expect(() => read(nested(MAX_WRAPPERS + 1))).toThrow(expect.objectContaining({ code: "too-many-wrappers" }));
});

test.each([
  `https://safelinks.protection.outlook.com.bad.example/?url=${ENCODED}`,
  `https://www.google.com@bad.example/url?q=${ENCODED}`,
  `https://google.top/url?q=${ENCODED}`,
  `https://sites.google.com/url?q=${ENCODED}`,
  `https://www.google.com/search?q=${ENCODED}`,
  `https://www.google.com/url?q=${ENCODED}&%75rl=https://bad.example/`,
  `https://www.google.com/url#q=${ENCODED}`,
  "https://www.google.com/amp/s/example.com/../../../search",
])("leaves %j wrapped", (pasted) => {
  expect(read(pasted).wrappers).toEqual([]);
});

test.each([
  `https://www.google.com/url?q=${ENCODED}&usg=1'or'1'='1`,
  `https://www.google.com/url?q=${ENCODED}#1'or'1'='1`,
  `https://www.google.com/1'or'1'='1/../url?q=${ENCODED}`,
  "https://www.google.com/url?q=https://1'or'1'='1@example.com/",
])("keeps the attack on the redirector in %j", (pasted) => {
  expect(read(pasted).wrappers[0].target.resource).toContain("1'or'1'='1");
});

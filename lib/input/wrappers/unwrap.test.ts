import { expect, test } from "vitest";
import { opaqueKind } from "../../sites/hidden-targets";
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

test.each([
  ["bit.ly/3xYzAbC", "shortener"],
  ["https://www.tinyurl.com./a/", "shortener"],
  [safeLink("https://t.co/a"), "shortener"],
  ["https://u1.ct.sendgrid.net/ls/click?upn=a", "tracker"],
  ["https://eur01.safelinks.protection.outlook.com/?url=htt", "redirector"],
  ["https://docs.google.com/forms/d/e/1FA/viewform", "form"],
  ["https://docs.google.com/document/d/1a/edit", "file"],
  ["https://www.dropbox.com/login/../s/a/b.zip", "file"],
  ["https://www.dropbox.com/login", null],
  ["https://bit.ly/", null],
  ["https://bit.ly.bad.example/a", null],
])("tells what hides the target of %s", (pasted, kind) => {
  expect(opaqueKind(read(pasted))).toBe(kind);
});

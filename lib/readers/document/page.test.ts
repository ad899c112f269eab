import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { unreadRow } from "../../core/verdict/row";
import { eml, entriesOf, listing } from "../test-files";
import { qrPicture } from "./test-documents";

const URL = "https://a.example/x";
const base64 = (content) => Buffer.from(content).toString("base64");
const urlsIn = async (html) => (await entriesOf(html, "a.html")).flatMap((entry) => entry.submission?.url ?? []);
const attached = async (html) =>
  (await entriesOf(eml({ attachments: [["a.html", "text/html", html]] })))
    .filter((entry) => "source" in entry)
    .map((entry) => entry.submission?.url ?? [entry.error.code, unreadRow(entry).verdict].join(" ").trim());

test.each([
  ['<a href="mailto:a@b.example">b</a><a href="#top">t</a><img src="https://i.example/a.png">', []],
  [
    "<style>a{background:url(https://i.example/)}</style><td>a.example</td><td>b.example</td>",
    ["a.example", "b.example"],
  ],
  ["<p>https://a.<span>exam</span>ple/x</p>", ["https://a.example/x"]],
  ['<base href="https://a.example/"><a href="login">x</a>', ["https://a.example/login"]],
  ['<meta http-equiv="Refresh" content="0; URL=\'https://a.example/\'">', ["https://a.example/"]],
  ['<a href=" java&#10;script:go()">x</a><iframe src="//a.example/"></iframe>', ["javascript:go()", "//a.example/"]],
  ['<script>window.top.location="https://a.example/"</script>', ["https://a.example/"]],
  ['<!--[if mso]><v:roundrect href="https://a.example/"></v:roundrect><![endif]-->', ["https://a.example/"]],
])("the links of %s are %j", async (html, urls) => {
  expect(await urlsIn(html)).toEqual(urls);
});

test.each([
  `<button onclick="window.open('${URL}')">`,
  `<iframe srcdoc="&lt;a href=&quot;${URL}&quot;&gt;">`,
  `<object data="${URL}">`,
  `<object><param name="movie" value="${URL}"></object>`,
  `<svg><a><set attributeName="href" to="${URL}"/></a></svg>`,
  `<svg><script><![CDATA[ if (1 < 2) location = "${URL}" ]]></script></svg>`,
  `<svg><script href="${URL}"/></svg>`,
  `<p id=p data-to="${base64(URL)}"></p><script>go(p.dataset.to)</script>`,
])("%s gives its target", async (html) => {
  expect(await attached(html)).toEqual([URL]);
});

test.each([
  `location.replace(atob("${base64(URL)}"))`,
  `location.href = unescape("${URL.replace(/./g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}")`,
  `location = "\\x68ttps:\\/\\/a.example/x"`,
  `var a = "https://a.ex", b = "am"; a += b; window["loc" + "ation"] = a + "ple/x"`,
  "const host = 'a.example'; open(`https://${host}/x`)",
  `location = ["https://a", "example/x"].join(".")`,
  `location = "${[...URL].reverse().join("")}".split("").reverse().join("")`,
  `location = "h_t_tps://a.ex_ample/x".replace(/_/g, "")`,
  `location = String.fromCharCode(${[...URL].map((sign) => sign.charCodeAt(0))})`,
  `eval(atob("${base64(`location = "https://a." + "example/x"`)}"))`,
  `document.write(atob("${base64(`<form action="${URL}"><input type=password></form>`)}"))`,
  `const decode = window.atob; go(decode("${base64(URL)}"))`,
])("the script %s shows its target", async (script) => {
  expect(await attached(`<script>${script}</script>`)).toEqual([URL]);
});

test.each([
  ['<a href="https://a.example/x">Help</a><script>go(decrypt(text))</script>', [URL, "hidden-script suspicious"]],
  ['<script>let a = "aaaa"; ' + "a += a;".repeat(60) + "</script>", ["hidden-script suspicious"]],
  ['<body onload="location = next()">', ["hidden-script suspicious"]],
  ['<form><input type="password"></form>', ["password-form suspicious"]],
  [`<script>const decoy = "${URL}"; location = decoy.slice(0, 8) + host</script>`, [URL, "hidden-script"]],
  [`<script>location = "${URL}#" + user</script>`, [`${URL}#`]],
  [`<form action="${URL}"><input type="password"></form>`, [URL]],
  ['<button onclick="print()">Print</button><script type="application/ld+json">{}</script>', ["skipped"]],
])("the attachment %s gives %j", async (html, rows) => {
  expect(await attached(html)).toEqual(rows);
});

test("a page by itself is not accused, but a script that hides its target keeps it from being clean", async () => {
  expect(await listing(`<a href="${URL}">a</a><script>console.log(1)</script>`)).toEqual([URL]);
  const [, hidden] = await entriesOf(`<a href="${URL}">a</a><script>eval(unpack(text))</script>`);
  expect([hidden.error.code, hidden.verdict]).toEqual(["hidden-script", undefined]);
});

test("the pictures and files that a page carries are read", async () => {
  const archive = base64(zipSync({ "a.txt": Buffer.from("b.example") }));
  const html = `<img src="data:image/png;base64,${base64(await qrPicture(URL))}"><script>save("${archive}")</script>`;
  expect(await listing(html, "a.html")).toEqual([`embedded file 1 ${URL}`, "embedded file 2 › a.txt:1 b.example"]);
});

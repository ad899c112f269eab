import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findLinks } from "./find-links";

const LINKS = [
  "https://example.com/a",
  "example.com",
  "www.example.co.uk/a?b=c",
  "example.com:8443/login",
  "hxxps://bad[.]example/a",
  "hxxps[://]bad[.]example/a[.]php",
  "http[:]//bad.example/a",
  "[http]://bad.example/a",
  "login(dot)bad[dot]example",
  "invoice[.]zip",
  "192[.]0[.]2[.]1",
  "192.0.2.1/gate.php",
  "HtTP:\\\\bad[.]example\\a.doc",
  "https://example.com/B_(c)",
  "https://maps.example/@52.5,13.4;z=2",
  "https://good.example:pw@bad.example/",
  "https://bad.example\\@good.example/",
  "good.example@bad.example/login",
  "http://a_b.x_y.example/a",
  "http://0xC0000201/",
  "http://[2001:db8::1]:8080/a",
  "https://exa\u200bmple.com/",
  "аррӏе.com",
  "https://urldefense.com/v3/__https://example.com/p*top__;Iw!!AA!BB$",
  "https://example.com/r?to=https://other.example/&a[]=1",
  "https://example.com/?q=<script>alert(1)</script>",
  "javascript:alert(document.cookie)",
];
const SENTENCES = [
  "_",
  "See _.",
  "Is it _?",
  "(see _), then",
  "see.\u00a0_, and",
  '"_"',
  "'_'",
  "<_>",
  "[_]",
  "`_`",
  "[x](_).",
  "“_”",
  "**_**",
  "URL:_;",
  "请访问_。谢谢",
];

describe("findLinks", () => {
  test.each(LINKS)("finds %s whole, whatever stands around it", (link) => {
    for (const sentence of SENTENCES) expect(findLinks(sentence.replace("_", () => link)), sentence).toEqual([link]);
  });

  test.each([
    "Due 03.04.2026 or 2026/04/03, at 10.30, for $12.50.",
    "Open report.pdf, invoice.zip, README.md, setup.py:12 or C:\\Users\\a\\run.com and src/tool.pl.",
    "Version 1.2.3.4 of Node.js, e.g. on 10.0.0.0/8.",
    "Write to first.name@example.com, a.b+tag@example.org or user[@]bad[.]example.",
    "It broke.To fix it, use links that start with https:// and not javascript: ones.",
  ])("finds nothing in: %s", (text) => {
    expect(findLinks(text)).toEqual([]);
  });

  test.each([
    ["http://a.example/x,https://b.example/y", ["http://a.example/x", "https://b.example/y"]],
    ["a.example/?x=1<https://b.example/>", ["a.example/?x=1", "https://b.example/"]],
    ["[https://a.example](https://b.example)", ["https://a.example", "https://b.example"]],
    [
      '<a href="https://a.example/?x=1">https://b.example/?y=2</a>',
      ["https://a.example/?x=1", "https://b.example/?y=2"],
    ],
    ["<https://a.example/x|the page>", ["https://a.example/x"]],
    ["see https://a.example/red|blue", ["https://a.example/red|blue"]],
    ["|https://a.example/x|seen|", ["https://a.example/x"]],
    ["Done.https://a.example/x ref:[https://b.example]", ["https://a.example/x", "https://b.example"]],
    ["go to bad [.] example now", ["bad[.]example"]],
    ["go to https://a.example,then wait", ["https://a.example"]],
    ["hit https://a.example/?id=1')or('1'='1 twice", ["https://a.example/?id=1')or('1'='1"]],
  ])("separates the links of %s", (text, links) => {
    expect(findLinks(text)).toEqual(links);
  });

  test.each([
    ["ご案内はhttps://a.example/bをご確認ください。", ["https://a.example/b", "https://a.example/bをご確認ください"]],
    ["请打开https://a.example完成验证。", ["https://a.example"]],
    ["请打开a.example完成验证或b.example/x", ["a.example", "a.example完成验证或b.example/x", "b.example/x"]],
    ["a.example에서 확인", ["a.example"]],
    ["https://a.example或https://b.example", ["https://a.example", "https://b.example"]],
    ["bank.com中.evil.example/a", ["bank.com", "bank.com中.evil.example/a"]],
    ["https://bank.com中.evil.example/a", ["https://bank.com", "https://bank.com中.evil.example/a"]],
    ["https://www.例え.jp/ 한국.kr", ["https://www.例え.jp/", "한국.kr"]],
    ["_a.example_, __see https://b.example__ and ~~c.example~~", ["a.example", "https://b.example", "c.example"]],
    ["_https://a.example/x_", ["https://a.example/x", "https://a.example/x_"]],
    ["https://a.example/_x_ https://b.example/~y", ["https://a.example/_x_", "https://b.example/~y"]],
  ])("gives each valid reading of %s", (text, links) => {
    expect(findLinks(text)).toEqual(links);
  });

  test("finds a link between any two words", () => {
    const word = fc.string({ unit: "grapheme" });
    const property = fc.property(word, fc.constantFrom(...LINKS), word, (before, link, after) => {
      expect(findLinks(`${before} x ${link} x ${after}`)).toContain(link);
    });
    fc.assert(property, { seed: 1 });
  });
});

test.each([
  ["Pay at parcel-fee.top.Track it online", ["parcel-fee.top"]],
  ["Pay at parcelfee.top.Click to go on", ["parcelfee.top"]],
  ["Pay at parcel-fee.top.track it online", ["parcel-fee.top"]],
  ["PAY AT PARCEL-FEE.TOP.THANKS", ["PARCEL-FEE.TOP"]],
  ["Оплатите на parcel-fee[.]top.Спасибо", ["parcel-fee[.]top"]],
  ["See https://parcel-fee.top.Thanks", ["https://parcel-fee.top"]],
  ["See https://parcel-fee.top.Click here", ["https://parcel-fee.top", "https://parcel-fee.top.Click"]],
  ["See www.example.co.uk.It works", ["www.example.co.uk"]],
  ["See Shop.Example.Com today", ["Shop.Example.Com"]],
  ["Use java.io.File or System.Net.Http and page.app.Run() here", []],
  ["Edit my-site.com.conf and notes.md.Then go", []],
])("a host that runs into the next sentence: %s", (text, links) => expect(findLinks(text)).toEqual(links));

test.each([
  "It is set in configure.in and Makefile.am, and comes from zlib.pc.in and rules.mk.",
  "The build stops at Config.in:10656, at Config-build.in:103:error and at qconf.cc:(.text+0x3ed).",
  "Run get_maintainer.pl on nv_device.cc, or ./checkpatch.pl on $(TOPDIR)/drivers.inc.",
  "It reads skb.dev and req.user.id, and writes to kern.info with logger.info.",
  "task = first(conn->queue.next, &ring.next); frame = chain.next;",
  'infile.read((char*)&buffer); os.open("a"); route.to = dep->to;',
  "Delivery failed: connect to 192.0.2.1:25 timed out (src=10.0.0.7:50120 dst=198.51.100.2:443).",
])("a word of code, or an address and a port, is no link: %s", (text) => expect(findLinks(text)).toEqual([]));

test.each([
  ...["usps-fee.top", "pay-toll.cc", "sbi-kyc.in", "paytoll.cc", "sbikyc.in", "parcel24.pl", "myGov.info"],
  ...["user.parcel.top", "my_shop.pages.dev", "configure[.]in", "configure.in/login", "www.configure.in"],
  ...["mx.example.org:25", "192.0.2.1:8080/gate", "192[.]0[.]2[.]1:8080"],
])("%s is still a link", (link) => {
  for (const sentence of [...SENTENCES, "Pay now ->_ today", "Pay->_ today", "Link = _", "Open(_)", "url=_;"])
    expect(findLinks(sentence.replace("_", () => link)), sentence).toEqual([link]);
  if (!link.includes("/")) expect(findLinks(`${link}(click here)`)).toEqual([link]);
});

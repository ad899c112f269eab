import { describe, expect, test } from "vitest";
import { readTarget } from "../../input/read-target";
import { BUILT_IN_BRANDS } from "../../sites/brands";
import { reputationOf } from "../../sites/site";
import { entry, SiteTable } from "../../sites/site-table";
import { lookalike } from "./lookalike";

const check = (url, { established = [], isFlagged = false } = {}) =>
  lookalike(reputationOf(readTarget({ url }), SiteTable.from(established)), { isFlagged });

test.each([
  ["\u0430\u0440\u0440\u04cf\u0435.com", "Apple", ["\u0430\u0440\u0440\u04cf\u0435"], "malicious"],
  ["www.p\u0430yp\u0430l.com", "PayPal", ["\u0430", "\u0430"], "malicious"],
  ["\u0435bay.com", "eBay", ["\u0435"], "malicious"],
  ["göögle.com", "Google", ["öö"], "malicious"],
  ["paypa1.com", "PayPal", ["1"], "malicious"],
  ["paypa1.com.cdn.cloudflare.net", "PayPal", ["1"], "malicious"],
  ["rnicrosoft.com", "Microsoft", ["rn"], "malicious"],
  ["login-0utlook.example", "Microsoft", ["0"], "suspicious"],
  ["paypall.com", "PayPal", ["l"], "suspicious"],
  ["micorsoft.com", "Microsoft", ["or"], "suspicious"],
  ["netflx.com", "Netflix", ["lx"], "suspicious"],
  ["amazom.co.uk", "Amazon", ["m"], "suspicious"],
  ["applle.com", "Apple", ["l"], "suspicious"],
  ["paypal.com.evil.top", "PayPal", ["paypal.com"], "suspicious"],
  ["secure-paypal-com.github.io", "PayPal", ["paypal-com"], "suspicious"],
  ["chase.com-session.top", "Chase", ["chase.com"], "suspicious"],
  ["login.amazon.co.jp.evil.top", "Amazon", ["amazon.co.jp"], "suspicious"],
  ["globex-okta.com", "Okta", ["okta"], "suspicious"],
  ["dropbox-sso.net", "Dropbox", ["dropbox"], "suspicious"],
  ["securepaypal.top", "PayPal", ["paypal"], "suspicious"],
])("%s imitates %s", (url, brand, marked, severity) => {
  const finding = check(url);
  expect(finding).toMatchObject({ brand, severity });
  expect(finding.marks.map((range) => finding.shown.slice(...range))).toEqual(marked);
});

test.each([
  "payroll.com",
  "finance.com",
  "goggle.com",
  "ample.com",
  "email.com",
  "pcloud.com",
  "apple-orchard.com",
  "post-office.com.example",
  "bücher.de",
  "über.de",
  "яндекс.рф",
  "crédit-agricole.fr",
  "paypal.de",
  "www.amazon.com.be",
  "accounts.google.com.au",
  "www-microsoft-com.proxy.library.example.edu",
  "www.netflix.com.cdn.cloudflare.net",
  "www.ebay.com.c.footprint.net",
  "192.0.2.1",
])("%s is not accused, even where the model flags it", (url) => {
  // A library proxy does borrow the name, which only a flag brings out.
  expect(check(url, { isFlagged: !url.endsWith(".edu") })).toBeNull();
});

test("no brand's own domain is accused", () => {
  expect([...BUILT_IN_BRANDS.owned].filter((domain) => check(`https://login.${domain}`))).toEqual([]);
});

test("an established domain is not accused", () => {
  expect(check("paypall.com", { established: ["paypall.com"] })).toBeNull();
});

test("a borrowed name explains a flag, and makes none", () => {
  expect(check("netflix-fans.example")).toBeNull();
  expect(check("netflix-fans.example", { isFlagged: true })).toMatchObject({ brand: "Netflix", severity: undefined });
});

describe("any site in the table", () => {
  const established = [
    "pixie.com",
    "pixie.ru",
    "motors.com",
    "munchen.com",
    "modem.com",
    entry.popular("motors", "com"),
  ];

  test.each([
    ["\u0440\u0456\u0445\u0456\u0435.com", "pixie.com", "malicious"],
    ["p\u0131xie.com", "pixie.com", "malicious"],
    ["m\u03bftors.com", "motors.com", "malicious"],
    ["m0tors.com", "motors.com", "suspicious"],
    ["rnotors.com", "motors.com", "suspicious"],
    ["\u0440\u0456\u0445\u0456\u0435.ru", undefined, undefined],
    ["münchen.com", undefined, undefined],
    ["modern.com", undefined, undefined],
  ])("is guarded against %s", (url, brand, severity) => {
    const finding = check(url, { established });
    expect([finding?.brand, finding?.severity]).toEqual([brand, severity]);
  });
});

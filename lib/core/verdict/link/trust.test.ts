import { expect, test } from "vitest";
import { readTarget } from "../../input/read-target";
import { indexBrands } from "../../sites/brands";
import { DomainHistory } from "../../sites/history";
import { reputationOf } from "../../sites/site";
import { entry, SiteTable } from "../../sites/site-table";
import { trustOf } from "./trust";

const table = SiteTable.from([
  entry.domain("known.example"),
  entry.exception("pages.known.example"),
  entry.exception("abused.example"),
  entry.shortener("short.example"),
]);
const OLD =
  "known.example old.example abused.example short.example weebly.com bit.ly paypall.com xn--80a1aib.com globexx.example";
const history = DomainHistory.from(OLD.split(" "), 2026);
const reputation = (url) => reputationOf(readTarget({ url }), table, history);

test.each([
  ["known.example", "established", true],
  ["shop.old.example/a", "known", true],
  ["new.example", undefined, false],
  ["old.example.new.example", undefined, false],
  ["pages.known.example", undefined, true],
  ["a.abused.example", undefined, true],
  ["short.example/abc", undefined, true],
  ["paypall.com", undefined, true],
  ["paypal.com.old.example", undefined, true],
  ["netflix.old.example", undefined, true],
  ["xn--80a1aib.com", undefined, true],
  ["someone.weebly.com", undefined, undefined],
  ["bit.ly/3xYz", undefined, undefined],
  ["old.example/ls/click?upn=a", undefined, undefined],
  ["203.0.113.9", undefined, undefined],
])("%s has the trust %s, and a history: %s", (url, trust, known) => {
  expect([trustOf(reputation(url)), reputation(url).site.history?.known]).toEqual([trust, known]);
});

test("age does not help a lookalike of the operator's own brand", () => {
  const brands = indexBrands([{ name: "Globex", domains: ["globex.example"] }]);
  const typo = reputation("globexx.example");
  expect([trustOf(typo), trustOf(typo, brands)]).toEqual(["known", undefined]);
});

test("a click link's shape does not hide that its host is a tenant's", () => {
  expect(reputation("someone.weebly.com/ls/click?upn=a").landlord).toBe("weebly.com");
});

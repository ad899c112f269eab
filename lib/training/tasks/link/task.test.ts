import { describe, expect, it } from "vitest";
import { domainOf } from "../../../core/input/host";
import { readTarget } from "../../../core/input/read-target";
import { DomainHistory } from "../../../core/sites/history";
import { isEstablished, reputationOf } from "../../../core/sites/site";
import { seededRandom } from "../../random";
import { labelledLinks } from "./labelled-links";
import { learnSites } from "./learn-sites";
import { linkGrammar, writer } from "./synthetic";
import { linkTask } from "./task";

const rows = (count, label, url) =>
  Array.from({ length: count }, (_, n) => ({ url: url(n), label, source: "synthetic" }));

describe("the link split", () => {
  const popular = new Map(Array.from({ length: 50 }, (_, n) => [`site${n}.org`, n + 1]));
  const data = [
    ...rows(600, 0, (n) => `https://h${n}.site${n % 300}.org/page`),
    ...rows(600, 0, (n) => `WWW.h${n}.site${n % 300}.org/page/`),
    ...rows(600, 1, (n) => `http://h${n}.bad${n % 300}.top/`),
  ];
  const dataset = linkTask.prepare(data, seededRandom(1), { seed: 1, popular });
  const domains = (texts) => new Set(texts.map((text) => domainOf(text.split("/")[0])));
  const [validation, test] = [dataset.validation, dataset.test].map((cases) =>
    domains(cases.map(({ texts }) => texts[0])),
  );
  const training = domains(dataset.train(1).map(({ text }) => text));

  it("puts no domain on two sides, and every well-known one in training", () => {
    expect(Math.min(validation.size, test.size)).toBeGreaterThan(30);
    expect(new Set([...training, ...validation, ...test]).size).toBe(training.size + validation.size + test.size);
    for (const domain of popular.keys()) expect(training).toContain(domain);
  });

  it("counts two spellings of a link once", () => {
    const texts = dataset.test.map((held) => held.texts.at(-1));
    expect(new Set(texts).size).toBe(texts.length);
  });
});

describe("the split by date", () => {
  const dated = (count, date, url) => rows(count, 1, url).map((row) => ({ ...row, date }));
  const data = [
    ...rows(300, 0, (n) => `site${n}.org`),
    ...dated(100, "2025-03-01", (n) => `old${n}.top`),
    ...dated(100, "2025-11-20", (n) => `old${n}.top/again`),
    ...dated(100, "2025-12-31", (n) => `new${n}.top`),
  ];
  const prepare = (laterMonths) =>
    linkTask.prepare(data, seededRandom(1), { seed: 1, popular: new Map(), laterMonths });
  const threats = (members) => members.filter(({ label }) => label).map(({ text, texts }) => text ?? texts.at(-1));

  it("learns no later threat, and measures on those of new domains alone", () => {
    const dataset = prepare(2);
    // A synthetic lure has no weight.
    const real = dataset.train(1).filter(({ weight }) => weight);
    expect(new Set(threats(real).map((text) => text.replace(/\d+/, "")))).toEqual(new Set(["old.top"]));
    expect(threats([...dataset.validation, ...dataset.test]).sort()).toEqual(
      data
        .slice(-100)
        .map(({ url }) => url)
        .sort(),
    );
  });

  it("is off by default, and the newest threat is then recorded", () => {
    expect(prepare(0).newestThreat).toBe("2025-12-31");
  });
});

describe("established sites", () => {
  const popular = new Map([
    ["famous.org", 5],
    ["builder.net", 6],
    ["listed.org", 50_000],
    ["github.io", 7],
  ]);
  const links = labelledLinks([
    ...rows(3, 1, (n) => `famous.org/mistake/${n}`),
    ...rows(30, 1, (n) => `pages.famous.org/view/${n}`),
    ...rows(9, 1, (n) => `tenant${n}.builder.net`),
    ...rows(1, 0, () => "small.org/about"),
    ...rows(1, 0, () => "someone.github.io"),
    ...rows(2, 0, (n) => `hacked.org/${n}`),
    ...rows(1, 1, () => "hacked.org/wp-admin/bank"),
  ]);
  const table = learnSites(links, popular, [
    { host: "bank.example", kind: "" },
    { host: "netfl1x.com", kind: "" },
    { host: "dyn.example", kind: "dynamic-dns" },
    { host: "go.example", kind: "shortener" },
    { host: "odd.example", kind: "abused-trusted-site" },
  ]);

  it.each([
    ["newcomer.builder.net", { kind: "tenant", platform: "builder.net" }],
    ["newcomer.dyn.example", { kind: "tenant", platform: "dyn.example" }],
    ["go.example/3xYz", { kind: "hidden", hides: "shortener" }],
    ["bank.example", { kind: "established" }],
    ["netfl1x.com", { kind: "unfamiliar" }],
    ["odd.example", { kind: "unfamiliar" }],
  ])("come with who controls %s", (url, site) => {
    expect(reputationOf(readTarget({ url }), table).site).toMatchObject(site);
  });

  it("lend their age to no domain that was abused", () => {
    const history = DomainHistory.from(["hacked.org", "unseen.org"], 2026);
    const aged = learnSites(links, popular, [], history);
    const isClean = (url) => reputationOf(readTarget({ url }), aged, history).hasCleanHistory;
    expect(["hacked.org", "shop.hacked.org", "unseen.org"].map(isClean)).toEqual([false, false, true]);
  });

  it.each(["famous.org", "login.famous.org/x", "listed.org", "www.builder.net", "small.org"])("include %s", (url) => {
    expect(isEstablished(table, readTarget({ url }))).toBe(true);
  });

  it.each([
    "pages.famous.org/view/new",
    "deep.pages.famous.org",
    "famous.org.evil.top",
    "newcomer.builder.net",
    "someone.github.io",
    "hacked.org",
    "unseen.org",
  ])("leave out %s", (url) => {
    expect(isEstablished(table, readTarget({ url }))).toBe(false);
  });
});

it.each(["workplace", "hosted-tool", "own-files", "notice", "keyed", "local-firm", "lure", "tenant-lure"])(
  "the grammar's %s is always a link",
  (rule) => {
    const [write, random] = [writer(linkGrammar(), rule), seededRandom(1)];
    for (let count = 0; count < 5000; count++) {
      expect(write("acme.co.uk", random)).toMatch(/^[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:\/[^«¦»]*)?$/);
    }
  },
);

import { describe, expect, it } from "vitest";
import { domainOf } from "../../../input/host";
import { readTarget } from "../../../input/read-target";
import { isEstablished } from "../../../sites/site";
import { seededRandom } from "../../random";
import { labelledLinks } from "./labelled-links";
import { learnEstablished } from "./learn-established";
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
  const table = learnEstablished(links, popular);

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

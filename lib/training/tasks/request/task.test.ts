import { expect, test } from "vitest";
import { pick, seededRandom } from "../../random";
import { samplesOf } from "./samples";
import { requestTask } from "./task";

const random = seededRandom(3);
const word = () => Array.from({ length: 7 }, () => pick([..."bdfgklmnaeiou"], random)).join("");
const many = (count, row) => Array.from({ length: count }, () => ({ source: "shop", ...row() }));
const rows = [
  ...many(200, () => ({ url: `/${word()}?note=${word()}+${word()}`, label: 0 })),
  ...many(200, () => ({ url: `/${word()}?aside=zzz+${word()}&q=<script>alert('${word()}')</script>`, label: 1 })),
  ...many(50, () => ({ url: `/odd?price=yyy+${word()}`, label: 1, kind: "anomaly" })),
];
const dataset = requestTask.prepare(rows, seededRandom(1), { seed: 1, popular: new Map() });
const examples = dataset.train(1);

test("learns an attack from the part that carries it, and not from a mere anomaly", () => {
  const attacks = examples.filter(({ label }) => label).map(({ text }) => text);
  expect(attacks.filter((text) => /^q=<script>alert\('[a-z]{7}'\)/.test(text)).length).toBeGreaterThan(50);
  expect(attacks.filter((text) => /=(zzz|yyy) [a-z]{7}$/.test(text))).toEqual([]);
});

test("keeps held-out payloads out of training", () => {
  const heldOut = [...dataset.validation, ...dataset.test].filter(({ label }) => label);
  const trainedOn = examples.map(({ text }) => text).join("\n");
  expect(heldOut.length).toBeGreaterThan(20);
  for (const { texts } of heldOut) expect(trainedOn).not.toContain(texts.at(-1).slice(2));
});

test("draws the same examples for an epoch, and others for the next", () => {
  expect(dataset.train(2)).not.toEqual(examples);
  expect(dataset.train(1)).toEqual(examples);
});

test("reads a harmless link's query, and leaves phishing links and repeated rows out", () => {
  const samples = samplesOf([
    { url: "https://a.example/find?q=red+shoes", label: 0, source: "news" },
    { url: "https://b.example/find/?q=RED%20shoes", label: 0, source: "news" },
    { url: "https://c.example/login?next=/x", label: 1, kind: "phishing", source: "feed" },
  ]);
  expect(samples).toEqual([{ texts: ["/find", "q=red shoes"], label: 0, source: "links with a query" }]);
});

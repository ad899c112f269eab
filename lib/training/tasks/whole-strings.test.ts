import { expect, it } from "vitest";
import { seededRandom } from "../random";
import { wholeStrings } from "./whole-strings";

const rows = Array.from({ length: 400 }, (_, index) => ({
  url: index < 200 ? ["/Index", " http://localhost:8080/index"][index % 2] : "/buy",
  body: index < 200 ? "" : `id=${index}`,
  label: index < 200 ? 0 : 1,
  source: "shop",
}));
const dataset = wholeStrings({ validation: 0.15, test: 0.25 }).prepare(rows, seededRandom(1), {
  text: { lowerCase: true },
});

it("holds out rows, and draws a repeated string far less often than it stands in them", () => {
  expect([dataset.validation.length, dataset.test.length]).toEqual([60, 100]);
  const [repeated, single] = [0, 1].map((label) =>
    dataset.train(1).flatMap((each) => (each.label === label ? each.text : [])),
  );
  expect(repeated).toEqual(Array(11).fill("/index"));
  expect(new Set(single).size).toBe(single.length);
  expect(single[0]).toMatch(/^\/buy\?id=\d+$/);
});

it("calls a test row unseen only where training lacks its string", () => {
  expect(dataset.test.map(({ unseen }) => unseen)).toEqual(dataset.test.map(({ label }) => label === 1));
});

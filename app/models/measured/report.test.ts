import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { peersOf, readMeasured } from "./report";

const { sets, messages, peers } = await readMeasured("models/reports");

it("has the README's headline figures", () => {
  const printed = readFileSync("README.md", "utf8")
    .match(/[\d.]+(?=%)/g)
    .map(Number);
  const headline = [
    ...sets.flatMap(({ percent, answeredByRegression }) => [
      percent.caught,
      percent.flagged,
      answeredByRegression?.honest,
    ]),
    ...sets.flatMap(({ parts = [] }) => parts.map(({ percent }) => percent.caughtAt01Percent)),
    ...messages.map(({ flagged }) => flagged.percent),
  ];
  expect(headline.filter((figure) => figure !== undefined && !printed.includes(figure))).toEqual([]);
});

it("shows a peer only beside the rows that it was measured on", () => {
  expect(sets.flatMap((set) => peersOf(set, peers))).toEqual(peers);
  expect(sets.flatMap((set) => peersOf({ ...set, rows: { ...set.rows, honest: 1 } }, peers))).toEqual([]);
});

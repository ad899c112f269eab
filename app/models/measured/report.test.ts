import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readMeasured } from "./report";

it("has the README's headline figures", async () => {
  const { sets } = await readMeasured("models/reports");
  const printed = readFileSync("README.md", "utf8")
    .match(/[\d.]+(?=%)/g)
    .map(Number);
  const headline = sets.flatMap(({ percent }) => [percent.caught ?? [], percent.flagged ?? []].flat());
  expect(headline.filter((figure) => !printed.includes(figure))).toEqual([]);
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { quiet, syntheticLinks, writeRows } from "../fixtures";
import { loadRecipe } from "../recipe";
import { sweep } from "./sweep";

const out = mkdtempSync(join(tmpdir(), "sentinel-sweep-"));
afterAll(() => rmSync(out, { recursive: true }));
const data = [writeRows(join(out, "links.csv"), syntheticLinks(200, 1))];
const options = {
  name: "cnn",
  recipe: { ...(await loadRecipe("cnn")), epochs: 2 },
  data,
  out,
  seed: 1,
  reporter: quiet,
};

it("ranks by validation ROC-AUC, and trains only what an earlier sweep has not", async () => {
  const [first] = await sweep({ learningRate: [1e-9], filters: [8] }, options);
  const ranked = await sweep({ learningRate: [1e-9, 0.01], filters: [8] }, options);
  expect(ranked.map(({ card }) => card.settings)).toMatchObject([
    { learningRate: 0.01, filters: 8 },
    { learningRate: 1e-9 },
  ]);
  expect(ranked[0].card.metrics.validation.rocAuc).toBeGreaterThan(ranked[1].card.metrics.validation.rocAuc);
  expect(ranked[1].card.trainedAt).toBe(first.card.trainedAt);
  expect(first.card.notes).toEqual(["Trained for 2 of the published 25 epochs, to save time."]);
});

it.each([
  [{ units: [8] }, 'no setting "units". It has: epochs, batchSize'],
  [{ filters: [8, 2.5] }, "filters must be a whole number above 0"],
  [{ learningRate: [0] }, "learningRate must be a number above 0 and below 1"],
])("refuses %j before it trains anything", async (grid, message) => {
  const reporter = { ...quiet, startEpoch: () => expect.unreachable() };
  await expect(sweep(grid, { ...options, reporter })).rejects.toThrow(message);
});

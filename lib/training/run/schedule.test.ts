import { expect, it } from "vitest";
import { loadRecipe } from "../recipe";
import { gently } from "../tuning/plan";
import { paces, regressionRate } from "./schedule";

const recipe = { ...(await loadRecipe("link")), epochs: 1, regression: { buckets: 8, rate: 0.3, headStart: 2 } };

it("lowers the regression's rate in one line through its head start and the epochs", () => {
  expect(regressionRate(recipe, 0)).toBeCloseTo(0.3);
  expect(regressionRate(recipe, 1)).toBeCloseTo(0.2);
  expect(paces(recipe, 1).regressionRate).toBeCloseTo(0.1);
  expect(paces(recipe, 0.5).regressionRate).toBeCloseTo(0.05);
});

it("gives no head start in fine-tuning", () => {
  expect(paces(gently(recipe), 1).regressionRate).toBeCloseTo(0.3 / 4);
});

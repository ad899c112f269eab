import { expect, it } from "vitest";
import { percentText } from "./percent";

it.each([
  [1 / 25_649, 2, "0.004"],
  [25_648 / 25_649, 1, "99.996"],
  [0, 2, "0.00"],
  [1, 1, "100.0"],
  [0.687, 1, "68.7"],
])("writes %d, asked for %d digits, as %s", (fraction, digits, text) => {
  expect(percentText(fraction, digits)).toBe(text);
});

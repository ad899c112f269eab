import { expect, it } from "vitest";
import { featureHasher } from "./regression-features";

it("counts crossed facts less in one bundle, and leaves another's as they are", () => {
  const [full, light] = [false, true].map((lightCrosses) => featureHasher({ linkParts: true, lightCrosses }));
  const [before, lighter, after] = [full, light, full].map((hasher) => [...hasher("pay.acme-1.top/a")]);
  expect(lighter.length).toBeLessThan(before.length);
  expect(new Set(lighter)).toEqual(new Set(before));
  expect(after).toEqual(before);
});

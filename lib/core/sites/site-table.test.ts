import fc from "fast-check";
import { expect, test } from "vitest";
import { SiteTable } from "./site-table";

test("a table of any size, once stored, holds its names and no others", () => {
  fc.assert(
    fc.property(fc.nat(3000), fc.string(), (count, stem) => {
      const names = Array.from({ length: 2 * count + 1 }, (_, index) => `${stem}${index}.example`);
      const table = SiteTable.fromBytes(SiteTable.from(names.slice(0, count)).toBytes());
      expect(names.filter((name) => table.has(name))).toEqual(names.slice(0, count));
    }),
    {
      seed: 1,
      numRuns: 40,
      examples: [
        [0, ""],
        [1, ""],
        [2, ""],
      ],
    },
  );
});

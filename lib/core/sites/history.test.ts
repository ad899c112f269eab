import { expect, test } from "vitest";
import { DomainHistory } from "./history";

const domains = (stem) => Array.from({ length: 20_000 }, (_, n) => `${stem}${n}.example`);

test("knows every listed domain, and mistakes few others for one", () => {
  const history = new DomainHistory(DomainHistory.from(domains("old"), 2026).bytes.slice(), 2026);
  const known = (stem) => domains(stem).filter((domain) => history.of(domain).known).length;
  expect(known("old")).toBe(20_000);
  expect(known("new")).toBeLessThan(150);
});

test("an empty list knows nothing", () => {
  expect(DomainHistory.from([], 2026).of("a.example")).toEqual({ known: false, before: 2026 });
});

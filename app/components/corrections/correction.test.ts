import fc from "fast-check";
import { expect, it } from "vitest";
import { readLabelledCsv } from "@/lib/training/data/labelled-csv";
import { readStored, toCsv } from "./correction";

const attack = { url: "/a", label: 1, kind: "attack", method: "POST", body: "", date: "2026-01-02" };
const chosen = (row) => ({ ...row, isChosen: true });
const read = (corrections) => readLabelledCsv(new TextDecoder().decode(Buffer.from(toCsv(corrections))), "f", "f");

it("exports what training reads back unchanged", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a,;"\n#é ') });
  const row = fc.record({ url: text, body: text }).map(({ url, body }) => ({ ...attack, url: `/${url}`, body }));
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (rows) => void expect(read(rows.map(chosen))).toMatchObject(rows)),
    { seed: 1 },
  );
});

it("escapes the sign that would start a formula, as a URL would", () => {
  expect(read([chosen({ ...attack, url: "-a.example", body: "=1+1" })])).toMatchObject([
    { url: "%2da.example", body: "%3d1+1" },
  ]);
});

it("exports headers that training reads", () => {
  expect(read([{ ...attack, headers: { Accept: '"a", b' } }])).toMatchObject([{ headers: { Accept: '"a", b' } }]);
});

it("parts whatever is stored into corrections and damage", () => {
  const damaged = [null, 7, {}, { ...attack, body: null }, { ...attack, kind: "x" }, { ...attack, headers: null }];
  expect(readStored(JSON.stringify([attack, ...damaged]))).toEqual({ corrections: [attack], messages: [], damaged });
  expect(readStored("{")).toEqual({ corrections: [], messages: [], damaged: ["{"] });
  expect(readStored(null)).toEqual({ corrections: [], messages: [], damaged: [] });
});

it("masks on export what an earlier release left unmasked, but for the attack", () => {
  const old = { ...attack, url: "/a/0qru1QbR8s-BYJIg", body: "psw=sunshine&x=' or 1=1--" };
  const masked = { url: "/a/***", body: "psw=***&x=' or 1=1--" };
  expect(read([old, { ...old, isMasked: true }])).toMatchObject([masked, masked]);
});

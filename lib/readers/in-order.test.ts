import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inOrder } from "./in-order";
import { readFiles } from "./read-file";
import { inChunks } from "./streams";
import { qrPicture } from "./document/test-documents";

/** Each reading waits some turns, and then gives so many entries. */
function readingsOf(shapes, fault) {
  const seen = { open: 0, mostOpen: 0, ended: [] };
  async function* reading([turns, count], number) {
    seen.mostOpen = Math.max(seen.mostOpen, ++seen.open);
    try {
      for (let turn = 0; turn < turns; turn++) await setImmediate();
      for (let line = 0; line < count; line++) yield { passed: `${number}.${line}` };
    } finally {
      seen.open--;
      seen.ended.push(number);
    }
  }
  async function* readings() {
    for (const [number, shape] of shapes.entries()) yield reading(shape, number);
    if (fault) throw fault;
  }
  return [readings(), seen];
}

async function collect(entries, into = []) {
  for await (const entry of entries) into.push(entry);
  return into;
}

test("reading ahead keeps the order, and has no more than two open", async () => {
  const shape = fc.tuple(fc.constantFrom(0, 0, 0, 1, 20), fc.constantFrom(0, 1, 1, 1, 5, 999, 1000, 1001));
  const property = fc.asyncProperty(fc.array(shape, { maxLength: 70, size: "max" }), async (shapes) => {
    const [readings, seen] = readingsOf(shapes);
    const [ahead, inTurn] = [await collect(inOrder(readings, true)), await collect(inOrder(readingsOf(shapes)[0]))];
    expect(JSON.stringify(ahead)).toBe(JSON.stringify(inTurn));
    expect(seen.mostOpen).toBeLessThanOrEqual(2);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("those after a slow one are read meanwhile, up to a bound", async () => {
  const [readings, seen] = readingsOf([[20, 1], ...Array(200).fill([0, 1])]);
  await collect(inOrder(readings, true));
  expect(seen.ended.indexOf(0)).toBe(49);
});

test("what was begun before a fault is given before it", async () => {
  const entries = [];
  const [readings] = readingsOf(
    [
      [20, 1],
      [0, 1],
    ],
    new Error("damaged"),
  );
  await expect(collect(inOrder(readings, true), entries)).rejects.toThrow("damaged");
  expect(entries).toEqual([{ passed: "0.0" }, { passed: "1.0" }]);
});

test("a caller that leaves early leaves none open", async () => {
  const [readings, seen] = readingsOf([
    [5, 2000],
    [0, 2000],
    [0, 1],
  ]);
  const entries = inOrder(readings, true);
  await entries.next();
  await entries.return(undefined);
  await expect.poll(() => seen.open).toBe(0);
});

test("a mailbox's messages keep their numbers and their own codes", async () => {
  const urls = Array.from({ length: 12 }, (_, at) => `https://a.example/${at}`);
  const mails = urls.map(async (url, at) => {
    const picture = `Content-Type: image/png\nContent-Transfer-Encoding: base64\n\n${(await qrPicture(url)).toString("base64")}`;
    return `From a@b.example Mon Jan  1 00:00:00 2024\nSubject: s\n${at % 3 ? `\n${url}` : picture}\n\n`;
  });
  const bytes = inChunks(Buffer.from((await Promise.all(mails)).join("")));
  const messages = (await collect(readFiles([{ name: "inbox.mbox", bytes }]))).flat();
  expect(messages.map(({ source, items }) => [source.message, items[0].submission.url])).toEqual(
    urls.map((url, at) => [at + 1, url]),
  );
});

import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { costOf } from "./cost";
import { Queue, type Turn } from "./queue";

const call = (name: string, count: number, explain = false) => ({
  submissions: Array.from({ length: count }, (_, index) => ({ url: `${name}${index}` })),
  explain,
});
const costly = (name: string) => ({ submissions: [{ url: name, body: "a".repeat(8000) }], explain: false });

function urlsOf(turn?: Turn) {
  let urls: string[] | undefined;
  void turn?.(async ({ submissions }) => ((urls = submissions.map(({ url }) => url)), submissions));
  return urls;
}

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance", "setTimeout", "clearTimeout"] }));
afterEach(() => void vi.useRealTimers());

test("calls that wait are joined into one turn", () => {
  const queue = new Queue(10);
  for (const name of "abc") void queue.add(call(name, 1));
  expect([queue.size, urlsOf(queue.take()), queue.size, queue.take()]).toEqual([3, ["a0", "b0", "c0"], 0, undefined]);
});

test("a small call does not wait for the end of a large one, nor count it in full", () => {
  const queue = new Queue(4);
  void queue.add(call("a", 100));
  queue.take();
  expect([queue.aheadOf(1), queue.aheadOf(100)]).toEqual([1, 96]);
  void queue.add(call("b", 1));
  expect(urlsOf(queue.take())).toEqual(["b0", "a4", "a5", "a6"]);
});

test.each([
  ["its own address", () => "honest"],
  ["one other address", () => "flood"],
  ["many addresses", (index: number) => `flood ${index}`],
])("a cheap call passes a flood of costly ones from %s", (_, callerOf) => {
  const queue = new Queue(64);
  for (let index = 0; index < 60; index++) void queue.add(costly("costly"), { caller: callerOf(index) });
  for (let turn = 0; turn < 30; turn++) {
    vi.advanceTimersByTime(60);
    queue.take();
    void queue.add(costly("costly"), { caller: callerOf(60 + turn) });
  }
  void queue.add(call("cheap", 1), { caller: "honest" });
  expect(urlsOf(queue.take())).toContain("cheap0");
});

test("a caller gains nothing from sending many calls", () => {
  const queue = new Queue(64);
  for (let index = 0; index < 60; index++) void queue.add(costly("many"), { caller: "a" });
  void queue.add(costly("one"), { caller: "b" });
  expect([1, 2, 3].flatMap(() => urlsOf(queue.take()))).toContain("one");
});

test("a costly call is not starved by cheap ones", () => {
  const queue = new Queue(64);
  void queue.add(costly("costly"));
  vi.advanceTimersByTime(100);
  void queue.add(call("cheap", 1));
  expect(urlsOf(queue.take())).toContain("costly");
});

test("what is left of a failed, abandoned or late call leaves the queue, and the others stay", async () => {
  const queue = new Queue(2);
  const leaving = new AbortController();
  const refusals = Promise.allSettled([
    queue.add(call("a", 5)),
    queue.add(call("b", 5), { signal: leaving.signal }),
    queue.add(call("c", 5), { deadlineMs: 50 }),
  ]);
  void queue.add(call("d", 2));

  await queue.take()!(() => Promise.reject(new Error("crashed")));
  leaving.abort(new Error("left"));
  vi.advanceTimersByTime(50);

  expect([urlsOf(queue.take()), queue.size]).toEqual([["d0", "d1"], 0]);
  expect((await refusals).map(({ reason }) => reason.code ?? reason.message)).toEqual([
    "crashed",
    "left",
    "overloaded",
  ]);
});

test("every call gets its own outcomes in order, whichever turn ends first", async () => {
  const shapes = fc.array(fc.tuple(fc.nat(30), fc.boolean()));
  const property = fc.asyncProperty(shapes, fc.integer({ min: 1, max: 40 }), async (sizes, turnCost) => {
    const queue = new Queue(turnCost);
    const calls = sizes.map(([count, explain], index) => call(`${index}:`, count, explain));
    const echo = ({ submissions, explain }) => submissions.map(({ url }) => ({ url, explain }));
    const answers = calls.map((each) => queue.add(each));
    const turns: Turn[] = [];
    for (let turn = queue.take(); turn; turn = queue.take()) turns.unshift(turn);
    for (const turn of turns) await turn(async (slice) => echo(slice));

    expect([await Promise.all(answers), queue.size]).toEqual([calls.map(echo), 0]);
  });
  await fc.assert(property, { seed: 1 });
});

test("headers count, and so does what normalising adds", () => {
  const cost = (submission: object) => costOf({ url: "/", ...submission }, false);
  expect([cost({}), cost({ headers: { Cookie: "a".repeat(1280) } })]).toEqual([1, 11]);
  expect([cost({ body: "語".repeat(1280) }), cost({ body: "\ufdfa".repeat(1280) })]).toEqual([31, 71]);
});

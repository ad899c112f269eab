import fc from "fast-check";
import { expect, test } from "vitest";
import { Queue, type Turn } from "./queue";

const call = (name: string, count: number, explain = false) => ({
  submissions: Array.from({ length: count }, (_, index) => ({ url: `${name}${index}` })),
  explain,
});
const urlsOf = (turn?: Turn) => turn?.slice.submissions.map(({ url }) => url);

test("calls that wait are joined into one turn", () => {
  const queue = new Queue(10);
  for (const name of "abc") void queue.add(call(name, 1));
  expect([queue.size, urlsOf(queue.take()), queue.size, queue.take()]).toEqual([3, ["a0", "b0", "c0"], 0, undefined]);
});

test("a small call does not wait for the end of a large one", () => {
  const queue = new Queue(2);
  void queue.add(call("a", 100));
  void queue.add(call("b", 1));
  expect([urlsOf(queue.take()), urlsOf(queue.take())]).toEqual([
    ["a0", "a1"],
    ["b0", "a2"],
  ]);
});

test("what is left of a failed or abandoned call leaves the queue, and the others stay", async () => {
  const queue = new Queue(2);
  const leaving = new AbortController();
  const [failed, abandoned] = [queue.add(call("a", 5)), queue.add(call("b", 5), leaving.signal)];
  void queue.add(call("c", 1));

  queue.take()!.fail(new Error("crashed"));
  leaving.abort(new Error("left"));

  expect([urlsOf(queue.take()), queue.size]).toEqual([["c0"], 0]);
  await Promise.all([expect(failed).rejects.toThrow("crashed"), expect(abandoned).rejects.toThrow("left")]);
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
    for (const { slice, settle } of turns) settle(echo(slice));

    expect([await Promise.all(answers), queue.size]).toEqual([calls.map(echo), 0]);
  });
  await fc.assert(property, { seed: 1 });
});

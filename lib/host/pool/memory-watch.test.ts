import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { MemoryWatch } from "./memory-watch";

let megabytes: number;
let promised: number;
let watch: MemoryWatch;

function startStep() {
  const step = { outcome: "reading" };
  const answer = new Promise((_, reject) => (step.stop = async () => reject(new Error("stopped"))));
  watch.over(step, answer).catch(({ isTooLargeAlone }) => (step.outcome = isTooLargeAlone ? "too large" : "try again"));
  return step;
}

async function outcomesAt(size: number, ...steps: { outcome: string }[]) {
  megabytes = size;
  await vi.advanceTimersByTimeAsync(10);
  return steps.map(({ outcome }) => outcome);
}

beforeEach(() => {
  vi.useFakeTimers();
  [megabytes, promised] = [250, 0];
  watch = new MemoryWatch(
    900e6,
    () => promised * 1e6,
    () => megabytes * 1e6,
  );
});
afterEach(() => void vi.useRealTimers());

test("past the ceiling the oldest step is stopped, and it is not blamed while others read", async () => {
  const steps = [startStep(), startStep()];
  expect(await outcomesAt(900, ...steps)).toEqual(["reading", "reading"]);
  expect(await outcomesAt(910, ...steps)).toEqual(["try again", "reading"]);
});

test("a step that fills the process alone is too large", async () => {
  expect(await outcomesAt(910, startStep())).toEqual(["too large"]);
  expect(vi.getTimerCount()).toBe(0);
});

test("it leaves room for what other requests were promised", async () => {
  promised = 100;
  const step = startStep();
  expect([await outcomesAt(800, step), await outcomesAt(810, step)]).toEqual([["reading"], ["try again"]]);
});

test("a process that is large already still reads small files", async () => {
  megabytes = 950;
  const step = startStep();
  expect(await outcomesAt(960, step)).toEqual(["reading"]);
  expect(await outcomesAt(1000, step)).toEqual(["try again"]);
});

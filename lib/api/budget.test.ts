import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Budget } from "./budget";

let budget: Budget;

function ask(amount: number, isStalled = false) {
  const listeners: (() => void)[] = [];
  const call = {
    state: "waiting",
    hasLeft: false,
    onEnd: (listener) => listeners.push(listener),
    isStalledAfter: () => isStalled,
    cut: () => ((call.state = "cut"), call.end()),
    end: () => listeners.forEach((listener) => listener()),
  };
  budget.hold(call, amount).then(
    () => (call.state = "holding"),
    ({ status }) => (call.state = status),
  );
  return call;
}

async function statesAfter(ms: number, ...calls: { state: string }[]) {
  await vi.advanceTimersByTimeAsync(ms);
  return calls.map(({ state }) => state);
}

beforeEach(() => {
  vi.useFakeTimers();
  budget = new Budget({ capacity: 100, reserve: 20, patienceMs: 5000, refusal: "Full." });
});
afterEach(() => void vi.useRealTimers());

test("large calls leave the reserve to small ones, and the smallest that waits goes first", async () => {
  const [first, large, medium, small] = [ask(80), ask(70), ask(20), ask(10)];
  expect(await statesAfter(0, first, large, medium, small)).toEqual(["holding", "waiting", "waiting", "holding"]);
  first.end();
  expect(await statesAfter(0, large, medium)).toEqual(["waiting", "holding"]);
  expect(await statesAfter(5000, large)).toEqual([503]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a share that is lowered lets others in, and a client that has left waits no more", async () => {
  const [first, second] = [ask(80), ask(50)];
  await budget.hold(first, 30);
  expect(await statesAfter(0, second)).toEqual(["holding"]);
  const late = Object.assign(ask(50), { hasLeft: true });
  expect(await statesAfter(250, late)).toEqual([503]);
});

test("a stalled client is cut off only once another waits, and no more of them than it takes", async () => {
  const holders = [ask(30, true), ask(30, true), ask(20)];
  expect(await statesAfter(60_000, ...holders)).toEqual(["holding", "holding", "holding"]);
  expect(await statesAfter(1000, ...holders, ask(30))).toEqual(["cut", "holding", "holding", "holding"]);
});

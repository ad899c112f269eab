import { expect, it } from "vitest";
import { applyFused } from "./recurrent";
import { tf } from "./tensorflow";

const largestGap = (a, b) => a.sub(b).abs().max().dataSync()[0];

const CASES = ["gru", "lstm", "simpleRNN"].flatMap((cell) =>
  [false, true].flatMap((bothWays) => [false, true].map((everyStep) => ({ cell, bothWays, everyStep }))),
);

it.each(CASES)("matches the stock layer's states and gradients: %o", ({ cell, bothWays, everyStep }) => {
  const x = tf.variable(tf.randomNormal([3, 7, 4], 0, 1, "float32", 1));
  const oneWay = tf.layers[cell]({ units: 5, returnSequences: everyStep, recurrentActivation: "sigmoid" });
  const layer = bothWays ? tf.layers.bidirectional({ layer: oneWay, mergeMode: "concat" }) : oneWay;
  layer.apply(tf.input({ shape: [7, 4] }));
  layer.setWeights(layer.getWeights().map((weight, seed) => tf.randomNormal(weight.shape, 0, 0.5, "float32", seed)));
  const variables = [x, ...layer.getWeights()];
  const [stock, fused] = [() => layer.apply(x), () => applyFused(layer, x)];
  expect(largestGap(fused(), stock())).toBeLessThan(1e-5);

  const direction = tf.randomNormal(stock().shape, 0, 1, "float32", 9);
  const gradientsOf = (states) => tf.variableGrads(() => states().mul(direction).sum(), variables).grads;
  const [expected, actual] = [gradientsOf(stock), gradientsOf(fused)];
  for (const { name } of variables) expect(largestGap(actual[name], expected[name])).toBeLessThan(1e-4);

  const tensors = tf.memory().numTensors;
  tf.tidy(() => void [gradientsOf(fused), fused()]);
  expect(tf.memory().numTensors).toBe(tensors);
});

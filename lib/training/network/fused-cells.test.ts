import { expect, it } from "vitest";
import { tf } from "../tensorflow";
import { fusedGru } from "./fused-gru";
import { fusedLstm } from "./fused-lstm";
import { fusedRnn } from "./fused-rnn";

const largestGap = (a, b) => a.sub(b).abs().max().dataSync()[0];

const CELLS = { gru: fusedGru, lstm: fusedLstm, simpleRNN: fusedRnn };
const CASES = Object.keys(CELLS).flatMap((cell) => [false, true].map((backwards) => [cell, backwards] as const));

it.each(CASES)("%s matches the stock layer's states and gradients (backwards: %s)", (cell, backwards) => {
  const x = tf.variable(tf.randomNormal([3, 7, 4], 0, 1, "float32", 1));
  const layer = tf.layers[cell]({
    units: 5,
    returnSequences: true,
    recurrentActivation: "sigmoid",
    goBackwards: backwards,
  });
  layer.apply(x);
  layer.setWeights(layer.getWeights().map((weight, seed) => tf.randomNormal(weight.shape, 0, 0.5, "float32", seed)));
  const variables = [x, ...layer.getWeights()];
  const stock = () => (backwards ? layer.apply(x).reverse(1) : layer.apply(x));
  const fused = () => CELLS[cell](x, layer.getWeights(), backwards);
  expect(largestGap(fused(), stock())).toBeLessThan(1e-5);

  const direction = tf.randomNormal([3, 7, 5], 0, 1, "float32", 9);
  const gradientsOf = (states) => tf.variableGrads(() => states().mul(direction).sum(), variables).grads;
  const [expected, actual] = [gradientsOf(stock), gradientsOf(fused)];
  for (const { name } of variables) expect(largestGap(actual[name], expected[name])).toBeLessThan(1e-4);

  const tensors = tf.memory().numTensors;
  tf.tidy(() => void [gradientsOf(fused), fused()]);
  expect(tf.memory().numTensors).toBe(tensors);
});

import { expect, it } from "vitest";
import { tf } from "../tensorflow";
import { fusedGru } from "./fused-gru";

const largestGap = (a, b) => a.sub(b).abs().max().dataSync()[0];

it.each([false, true])("matches the stock layer's states and gradients (backwards: %s)", (backwards) => {
  const x = tf.variable(tf.randomNormal([3, 7, 4], 0, 1, "float32", 1));
  const layer = tf.layers.gru({
    units: 5,
    returnSequences: true,
    recurrentActivation: "sigmoid",
    goBackwards: backwards,
  });
  layer.apply(x);
  layer.setWeights(layer.getWeights().map((weight, seed) => tf.randomNormal(weight.shape, 0, 0.5, "float32", seed)));
  const variables = [x, ...layer.getWeights()];
  const stock = () => (backwards ? layer.apply(x).reverse(1) : layer.apply(x));
  const fused = () => fusedGru(x, layer.getWeights(), backwards);
  expect(largestGap(fused(), stock())).toBeLessThan(1e-5);

  const direction = tf.randomNormal([3, 7, 5], 0, 1, "float32", 9);
  const gradientsOf = (states) => tf.variableGrads(() => states().mul(direction).sum(), variables).grads;
  const [expected, actual] = [gradientsOf(stock), gradientsOf(fused)];
  for (const { name } of variables) expect(largestGap(actual[name], expected[name])).toBeLessThan(1e-4);

  const tensors = tf.memory().numTensors;
  tf.tidy(() => void [gradientsOf(fused), fused()]);
  expect(tf.memory().numTensors).toBe(tensors);
});

import { keepForGradient, runOp } from "./native";
import { type Tensor, tf } from "./tensorflow";

/** Takes the sequence and the cell's weights, and gives the state after every step, or after the last. */
function sequence(backwards: boolean, everyStep: boolean): (...inputs: Tensor[]) => Tensor {
  return tf.customGrad((...args) => {
    const [x, ...weights] = args.slice(0, 5) as Tensor[];
    const save = args[5] as (tensors: Tensor[]) => void;
    const inputs = tf.unstack(x);
    const times = backwards ? [...inputs.keys()].reverse() : [...inputs.keys()];
    const [before, resets, updates, candidates, after]: Tensor[][] = [[], [], [], [], []];
    let state: Tensor = tf.zeros([x.shape[1]!, weights[3].size]);
    for (const at of times) {
      before[at] = state;
      [resets[at], updates[at], candidates[at], state] = runOp("GRUBlockCell", [inputs[at], state, ...weights], 4);
      after[at] = state;
    }
    const free = keepForGradient([before, resets, updates, candidates].flat());
    save([x, ...weights]);

    const gradFunc = (dOutput: Tensor, [x, gates, candidate, ...biases]: Tensor[]): Tensor[] => {
      const [, batch, width] = x.shape;
      const dAfter = everyStep ? tf.unstack(dOutput) : [];
      // The op would also work out the input's gradient, step by step. Given an input one wide, it spends nothing on it.
      const noInput = tf.zeros([batch, 1]);
      const recurrent = [gates.slice(width - 1), candidate.slice(width - 1), ...biases];
      const [dCandidates, dGates]: Tensor[][] = [[], []];
      let carried = everyStep ? tf.zerosLike(dAfter[0]) : dOutput;
      for (const at of times.toReversed()) {
        const [dState] = everyStep ? runOp("AddV2", [carried, dAfter[at]]) : [carried];
        const cell = [noInput, before[at], ...recurrent, resets[at], updates[at], candidates[at]];
        [, carried, dCandidates[at], dGates[at]] = runOp("GRUBlockCellGrad", [...cell, dState], 4);
      }
      // One product over all steps is much faster than one a step, and a product with ones is faster than a sum.
      const seen = x.reshape([-1, width]);
      const ones = tf.ones([1, seen.shape[0]]);
      const [previous, reset, dGate, dCandidate] = [before, resets, dGates, dCandidates].map((all) => tf.concat(all));
      const dSeen = (kernel: Tensor, delta: Tensor): Tensor => tf.matMul(delta, kernel.slice(0, width), false, true);
      const dKernel = (state: Tensor, delta: Tensor): Tensor =>
        tf.concat([tf.matMul(seen, delta, true), tf.matMul(state, delta, true)]);
      const gradients = [
        dSeen(gates, dGate).add(dSeen(candidate, dCandidate)).reshape(x.shape),
        dKernel(previous, dGate),
        dKernel(previous.mul(reset), dCandidate),
        ...[dGate, dCandidate].map((delta) => tf.matMul(ones, delta).flatten()),
      ];
      free();
      return gradients;
    };
    return { value: everyStep ? tf.stack(after) : state, gradFunc };
  });
}

/** What `tf.layers.gru` returns for these weights, from TensorFlow's fused cell, which trains several times faster. */
export function fusedGru(
  x: Tensor,
  [kernel, recurrentKernel, bias]: Tensor[],
  backwards: boolean,
  everyStep: boolean,
): Tensor {
  // The layer stores its gates as update, reset, candidate. The cell wants reset first.
  const [update, reset, candidate] = tf.split(tf.concat([kernel, recurrentKernel]), 3, 1);
  const [updateBias, resetBias, candidateBias] = tf.split(bias, 3);
  const gates = tf.concat([reset, update], 1);
  return sequence(backwards, everyStep)(x, gates, candidate, tf.concat([resetBias, updateBias]), candidateBias);
}

import { type Tensor, tf } from "../tensorflow";
import { keepForGradient, runOp } from "./native";

/** Takes the sequence and the cell's weights, and gives the state after every step. */
function sequence(backwards: boolean): (...inputs: Tensor[]) => Tensor {
  return tf.customGrad((...args) => {
    const [x, ...weights] = args.slice(0, 5) as Tensor[];
    const save = args[5] as (tensors: Tensor[]) => void;
    const inOrder = (steps: Tensor[]): Tensor[] => (backwards ? steps.toReversed() : steps);
    const inputs = inOrder(tf.unstack(x, 1));
    const states: Tensor[] = [tf.zeros([x.shape[0], weights[3].size])];
    const [resets, updates, candidates]: Tensor[][] = [[], [], []];
    for (const input of inputs) {
      const outputs = runOp("GRUBlockCell", [input, states.at(-1)!, ...weights], 4);
      [resets, updates, candidates, states].forEach((list, index) => list.push(outputs[index]));
    }
    const previous = states.slice(0, -1);
    const free = keepForGradient([inputs, states, resets, updates, candidates].flat());
    save(weights);

    const gradFunc = (dOutput: Tensor, saved: Tensor[]): Tensor[] => {
      const dStates = inOrder(tf.unstack(dOutput, 1));
      const [dInputs, dCandidates, dGates]: Tensor[][] = [[], [], []];
      let carried: Tensor | undefined;
      for (let step = inputs.length - 1; step >= 0; step--) {
        const dState = carried ? dStates[step].add(carried) : dStates[step];
        const cell = [inputs[step], previous[step], ...saved, resets[step], updates[step], candidates[step]];
        [dInputs[step], carried, dCandidates[step], dGates[step]] = runOp("GRUBlockCellGrad", [...cell, dState], 4);
      }
      // One product over all steps is much faster than one a step.
      const [seen, before, reset, dGate, dCandidate] = [inputs, previous, resets, dGates, dCandidates].map((steps) =>
        tf.concat(steps),
      );
      const dKernel = (state: Tensor, delta: Tensor): Tensor =>
        tf.concat([tf.matMul(seen, delta, true), tf.matMul(state, delta, true)]);
      const gradients = [
        tf.stack(inOrder(dInputs), 1),
        dKernel(before, dGate),
        dKernel(before.mul(reset), dCandidate),
        dGate.sum(0),
        dCandidate.sum(0),
      ];
      free();
      return gradients;
    };
    return { value: tf.stack(inOrder(states.slice(1)), 1), gradFunc };
  });
}

/** What `tf.layers.gru` returns for these weights, from TensorFlow's fused cell, which trains several times faster. */
export function fusedGru(x: Tensor, [kernel, recurrentKernel, bias]: Tensor[], backwards: boolean): Tensor {
  // The layer stores its gates as update, reset, candidate. The cell wants reset first.
  const [update, reset, candidate] = tf.split(tf.concat([kernel, recurrentKernel]), 3, 1);
  const [updateBias, resetBias, candidateBias] = tf.split(bias, 3);
  const gates = tf.concat([reset, update], 1);
  return sequence(backwards)(x, gates, candidate, tf.concat([resetBias, updateBias]), candidateBias);
}

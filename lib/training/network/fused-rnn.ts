import { keepForGradient, runOp } from "./native";
import { type Tensor, tf } from "./tensorflow";

/** Takes what the input adds at every step, and gives the state after every step. */
function sequence(backwards: boolean): (...inputs: Tensor[]) => Tensor {
  return tf.customGrad((...args) => {
    const [driven, kernel] = args.slice(0, 2) as Tensor[];
    const save = args[2] as (tensors: Tensor[]) => void;
    const inOrder = (steps: Tensor[]): Tensor[] => (backwards ? steps.toReversed() : steps);
    const states: Tensor[] = [tf.zeros([driven.shape[1]!, kernel.shape[0]])];
    for (const input of inOrder(tf.unstack(driven))) {
      states.push(...runOp("Tanh", runOp("AddV2", [input, ...runOp("MatMul", [states.at(-1)!, kernel])])));
    }
    const free = keepForGradient(states);
    save([kernel]);

    const gradFunc = (dOutput: Tensor, [saved]: Tensor[]): Tensor[] => {
      const dStates = inOrder(tf.unstack(dOutput));
      const dInputs: Tensor[] = [];
      let carried = states[0];
      for (let step = dStates.length - 1; step >= 0; step--) {
        [dInputs[step]] = runOp("TanhGrad", [states[step + 1], ...runOp("AddV2", [dStates[step], carried])]);
        [carried] = runOp("MatMul", [dInputs[step], saved], 1, { transpose_b: true });
      }
      const dKernel = tf.matMul(tf.concat(states.slice(0, -1)), tf.concat(dInputs), true);
      free();
      return [tf.stack(inOrder(dInputs)), dKernel];
    };
    return { value: tf.stack(inOrder(states.slice(1))), gradFunc };
  });
}

/** What `tf.layers.simpleRNN` returns for these weights, with a few ops a step and none of them on the tape. */
export function fusedRnn(x: Tensor, [kernel, recurrentKernel, bias]: Tensor[], backwards: boolean): Tensor {
  const [steps, batch, width] = x.shape;
  const driven = x.reshape([-1, width]).matMul(kernel).add(bias).reshape([steps, batch, -1]);
  return sequence(backwards)(driven, recurrentKernel);
}

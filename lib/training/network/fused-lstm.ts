import { Int64Scalar, keepForGradient, runOp } from "./native";
import { type Tensor, tf } from "./tensorflow";

const NO_PEEPHOLES = { use_peephole: false };

/** The V2 ops order their gates as the stock layer does. */
const sequence = tf.customGrad((...args) => {
  const [x, kernel, bias] = args.slice(0, 3) as Tensor[];
  const save = args[3] as (tensors: Tensor[]) => void;
  const [steps, batch] = x.shape;
  const [start, peephole] = [tf.zeros([batch, bias.size / 4]), tf.zeros([bias.size / 4])];
  const inputs = (x: Tensor, kernel: Tensor, bias: Tensor): Tensor[] => [
    ...[new Int64Scalar(steps), x, start, start],
    ...[kernel, peephole, peephole, peephole, bias],
  ];
  const outputs = runOp("BlockLSTMV2", inputs(x, kernel, bias), 7, NO_PEEPHOLES);
  const free = keepForGradient([start, peephole, ...outputs]);
  save([x, kernel, bias]);

  const gradFunc = (dStates: Tensor, [x, kernel, bias]: Tensor[]): Tensor[] => {
    const all = [...inputs(x, kernel, bias), ...outputs, tf.zerosLike(dStates), dStates];
    const gradients = runOp("BlockLSTMGradV2", all, 8, NO_PEEPHOLES);
    free();
    return [gradients[0], gradients[3], gradients[7]];
  };
  return { value: outputs[6].clone(), gradFunc };
});

/** What `tf.layers.lstm` returns for these weights, from one op of TensorFlow's for the whole sequence. */
export function fusedLstm(x: Tensor, [kernel, recurrentKernel, bias]: Tensor[], backwards: boolean): Tensor {
  const inOrder = (steps: Tensor): Tensor => (backwards ? steps.reverse(0) : steps);
  const states = sequence(inOrder(x), tf.concat([kernel, recurrentKernel]), bias);
  return inOrder(states);
}

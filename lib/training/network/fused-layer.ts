import { type Layer, type Tensor, tf } from "../tensorflow";
import { fusedGru } from "./fused-gru";
import { fusedLstm } from "./fused-lstm";
import { fusedRnn } from "./fused-rnn";
import { readRecurrent } from "./recurrent";

/** What a recurrent layer would give, from faster code. Inside, time comes first, so that a step is not a copy. */
export function applyFused(layer: Layer, batchFirst: Tensor): Tensor {
  const { cell, directions, everyStep } = readRecurrent(layer);
  const x = batchFirst.transpose([1, 0, 2]);
  const outputs = directions.map((weights, direction) => {
    const backwards = direction === 1;
    if (cell === "GRU") return fusedGru(x, weights, backwards, everyStep);
    const states = (cell === "LSTM" ? fusedLstm : fusedRnn)(x, weights, backwards);
    return everyStep ? states : states.slice(backwards ? 0 : x.shape[0] - 1, 1).squeeze([0]);
  });
  const joined = tf.concat(outputs, -1);
  return everyStep ? joined.transpose([1, 0, 2]) : joined;
}

import { fusedGru } from "./fused-gru";
import { fusedLstm } from "./fused-lstm";
import { fusedRnn } from "./fused-rnn";
import { type Layer, type Tensor, tf } from "./tensorflow";

export type Cell = "GRU" | "LSTM" | "SimpleRNN";

export interface Recurrent {
  cell: Cell;
  /** The kernel, recurrent kernel and bias of each direction, forwards first. */
  directions: Tensor[][];
  /** Whether the layer gives every step's state, or only each direction's final one. */
  everyStep: boolean;
}

/** Reads a recurrent layer, plain or bidirectional, for the code that trains or exports it. */
export function readRecurrent(layer: Layer): Recurrent {
  const weights = layer.getWeights();
  const inner = (layer as Layer & { layer?: Layer }).layer ?? layer;
  return {
    cell: inner.getClassName() as Cell,
    directions: inner === layer ? [weights] : [weights.slice(0, 3), weights.slice(3)],
    everyStep: (layer.outputShape as number[]).length === 3,
  };
}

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

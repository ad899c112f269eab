import type { Layer, Tensor } from "../tensorflow";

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

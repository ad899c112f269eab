import type { Layer, LayersModel, SymbolicTensor } from "../tensorflow";

/** Folds a network from its inputs to its output. Training runs it this way, and export writes it this way. */
export function walk<T>(network: LayersModel, visit: (layer: Layer, inputs: T[]) => T): T {
  const done = new Map<SymbolicTensor, T>();
  function valueOf(tensor: SymbolicTensor): T {
    if (!done.has(tensor)) done.set(tensor, visit(tensor.sourceLayer, (tensor.inputs ?? []).map(valueOf)));
    return done.get(tensor)!;
  }
  return valueOf(network.outputs[0]);
}

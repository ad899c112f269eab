import type { Layer, LayersModel, SymbolicTensor } from "./tensorflow";

/** Folds a network from its inputs to its output. Training runs it this way, and export writes it this way. */
export function walk<T>(network: LayersModel, visit: (layer: Layer, inputs: T[]) => T): T {
  const done = new Map<SymbolicTensor, T>();
  function valueOf(tensor: SymbolicTensor): T {
    if (!done.has(tensor)) done.set(tensor, visit(tensor.sourceLayer, (tensor.inputs ?? []).map(valueOf)));
    return done.get(tensor)!;
  }
  return valueOf(network.outputs[0]);
}

/** A line for each layer, with the shape of its output. The stock summary cuts long names short. */
export function describeLayers(network: LayersModel): string {
  const line = (name: string, kind: string, shape: string, weights: string | number): string =>
    `${name.padEnd(18)}${kind.padEnd(24)}${shape.padEnd(24)}${weights.toLocaleString("en").padStart(10)}`;
  const layers = network.layers.map((layer) => {
    const shape = (layer.outputShape as (number | null)[]).map((size, axis) => size ?? (axis ? "length" : "batch"));
    return line(layer.name, layer.getClassName(), shape.join(" × "), layer.countParams());
  });
  return [line("Layer", "Kind", "Output", "Weights"), ...layers, line("Total", "", "", network.countParams())].join(
    "\n",
  );
}

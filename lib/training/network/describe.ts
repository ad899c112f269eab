import type { LayersModel } from "../tensorflow";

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

import { applyFused } from "./recurrent";
import { type Layer, type LayersModel, type Tensor, tf } from "./tensorflow";
import { walk } from "./walk";

export interface Pass {
  /** Gives the embedding of the named input. */
  embed(input: string): Tensor;
  /** Given in training only, where it drives dropout. */
  random?: () => number;
}

// The stock layer's seed gives one mask for ever, and without a seed a run cannot be repeated.
function dropout(layer: Layer, x: Tensor, random: () => number): Tensor {
  const { rate, noiseShape } = layer.getConfig() as { rate: number; noiseShape?: (number | null)[] };
  const shape = x.shape.map((size, axis) => noiseShape?.[axis] ?? size);
  const mask = new Float32Array(tf.util.sizeFromShape(shape));
  for (let at = 0; at < mask.length; at++) mask[at] = Number(random() >= rate) / (1 - rate);
  return x.mul(tf.tensor(mask, shape));
}

/** Gives the logits that `network.predict` would, with faster code in place of the slow layers. */
export function forward(network: LayersModel, { embed, random }: Pass): Tensor {
  return walk<Tensor | string>(network, (layer, inputs) => {
    const x = inputs[0] as Tensor;
    switch (layer.getClassName()) {
      case "InputLayer":
        return layer.name;
      case "Embedding":
        return embed(inputs[0] as string);
      case "Dropout":
        return random ? dropout(layer, x, random) : x;
      case "Bidirectional":
      case "GRU":
      case "LSTM":
      case "SimpleRNN":
        return applyFused(layer, x);
      default:
        return layer.apply(inputs.length > 1 ? (inputs as Tensor[]) : x, { training: Boolean(random) }) as Tensor;
    }
  }) as Tensor;
}

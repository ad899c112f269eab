import type { Recipe } from "../recipe";
import { type Layer, type SymbolicTensor, tf } from "./tensorflow";

export interface CompactSizes {
  characters: number;
  ngrams: number;
  filters: number;
  /** The characters for which the GRU, the costly layer, takes one step. */
  stride: number;
  units: number;
  dense: number;
  /** The share of n-gram vectors that training drops, so that the network cannot lean on memorised ones. */
  ngramDropout: number;
}

/** Character and n-gram embeddings → strided convolution → Bi-GRU → max-pool → dense → logits. A recipe's `sizes` overrule these. */
export function compactBiGru(usual: CompactSizes): Recipe["network"] {
  return (tokenizer, outputs, nextSeed, set) => {
    const sizes = { ...usual, ...set };
    const { layers, initializers } = tf;
    const apply = (layer: Layer, input: SymbolicTensor | SymbolicTensor[]): SymbolicTensor =>
      layer.apply(input) as SymbolicTensor;
    const glorot = (): ReturnType<typeof initializers.glorotUniform> =>
      initializers.glorotUniform({ seed: nextSeed() });
    const embedding = (name: string, inputDim: number, outputDim: number, spread: number): Layer => {
      const embeddingsInitializer = initializers.randomUniform({ minval: -spread, maxval: spread, seed: nextSeed() });
      return layers.embedding({ name, inputDim, outputDim, embeddingsInitializer });
    };

    const inputs = ["characters", ...tokenizer.ngramInputs].map((name) =>
      tf.input({ name, shape: [null], dtype: "int32" }),
    );
    const characters = apply(embedding("character_table", tokenizer.vocabularySize, sizes.characters, 0.5), inputs[0]);
    // Near zero, so that an n-gram that training never saw says nothing.
    const table = embedding("ngram_table", tokenizer.config.buckets, sizes.ngrams, 0.01);
    const ngrams = inputs.slice(1).map((input) => apply(table, input));
    const summed = apply(layers.add({ name: "ngram_sum" }), ngrams);
    const dropout = layers.dropout({ name: "ngram_dropout", rate: sizes.ngramDropout, noiseShape: [null!, null!, 1] });
    const embedded = apply(layers.concatenate({ name: "embedded" }), [characters, apply(dropout, summed)]);

    const gru = layers.gru({
      name: "gru",
      units: sizes.units,
      returnSequences: true,
      recurrentActivation: "sigmoid",
      kernelInitializer: glorot(),
      recurrentInitializer: glorot(),
    });
    const logits = [
      layers.conv1d({
        name: "conv",
        filters: sizes.filters,
        kernelSize: 2 * sizes.stride,
        strides: sizes.stride,
        // Padded lengths are even, so only another stride could leave the last characters out.
        padding: sizes.stride === 2 ? "valid" : "same",
        activation: "relu",
        kernelInitializer: glorot(),
      }),
      layers.bidirectional({ name: "bigru", layer: gru as never, mergeMode: "concat" }),
      layers.globalMaxPooling1d({ name: "pool" }),
      layers.dense({ name: "hidden", units: sizes.dense, activation: "relu", kernelInitializer: glorot() }),
      layers.dense({ name: "logits", units: outputs, kernelInitializer: glorot() }),
    ].reduce((tensor, layer) => apply(layer, tensor), embedded);
    return tf.model({ name: "compact_bigru", inputs, outputs: logits });
  };
}

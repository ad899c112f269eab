import type { Tokenizer } from "../../core/features/tokenizer";
import { type Layer, type LayersModel, type SymbolicTensor, tf } from "./tensorflow";

type Activation = "linear" | "relu" | "elu";
type CellName = "gru" | "lstm" | "simpleRNN";

/** A step of a network: one layer, or branches side by side whose outputs are joined. */
export type Step = Layer | Layer[][];

/** Makes stock layers of the kinds that training and ONNX export know, with seeded first weights. */
export class Layers {
  private count = 0;

  constructor(
    private readonly tokenizer: Tokenizer,
    private readonly nextSeed: () => number,
  ) {}

  embedding(outputDim: number, stddev: number): Layer {
    const embeddingsInitializer = tf.initializers.randomNormal({ stddev, seed: this.nextSeed() });
    const inputDim = this.tokenizer.vocabularySize;
    return tf.layers.embedding({ name: "character_table", inputDim, outputDim, embeddingsInitializer });
  }

  dense(units: number, activation: Activation = "linear"): Layer {
    return tf.layers.dense({ ...this.seeded("dense"), units, activation });
  }

  conv(kernelSize: number, filters: number, activation: Activation): Layer {
    return tf.layers.conv1d({ ...this.seeded("conv"), kernelSize, filters, activation, padding: "same" });
  }

  recurrent(cell: CellName, units: number, gives: "every step" | "final state"): Layer {
    return tf.layers[cell]({
      ...this.seeded(cell),
      units,
      returnSequences: gives === "every step",
      recurrentActivation: "sigmoid",
      recurrentInitializer: tf.initializers.glorotUniform({ seed: this.nextSeed() }),
    });
  }

  bidirectional(layer: Layer): Layer {
    return tf.layers.bidirectional({ name: `bi${layer.name}`, layer: layer as never, mergeMode: "concat" });
  }

  dropout(rate: number): Layer {
    return tf.layers.dropout({ ...this.named("dropout"), rate });
  }

  batchNorm(): Layer {
    return tf.layers.batchNormalization(this.named("batch_norm"));
  }

  maxPool(poolSize: number): Layer {
    return tf.layers.maxPooling1d({ ...this.named("max_pool"), poolSize });
  }

  maxOverPositions(): Layer {
    return tf.layers.globalMaxPooling1d(this.named("max"));
  }

  /** For texts padded to one length. No stock layer sums, so this scales a mean. */
  sumOverPositions(): Layer[] {
    const scale = this.tokenizer.config.maxLength;
    return [tf.layers.globalAveragePooling1d(this.named("mean")), tf.layers.rescaling({ ...this.named("sum"), scale })];
  }

  /** Joins the steps into a network from character ids to logits. The sigmoid is left to the loss and the server. */
  network(steps: Step[]): LayersModel {
    const { maxLength, fixedLength } = this.tokenizer.config;
    const input = tf.input({ name: "characters", shape: [fixedLength ? maxLength : null], dtype: "int32" });
    const apply = (tensor: SymbolicTensor, step: Step): SymbolicTensor =>
      (Array.isArray(step)
        ? tf.layers.concatenate(this.named("joined")).apply(step.map((branch) => branch.reduce(apply, tensor)))
        : step.apply(tensor)) as SymbolicTensor;
    return tf.model({ name: "network", inputs: input, outputs: steps.reduce(apply, input) });
  }

  private named(kind: string): { name: string } {
    return { name: `${kind}_${++this.count}` };
  }

  private seeded(kind: string): { name: string; kernelInitializer: ReturnType<typeof tf.initializers.zeros> } {
    return { ...this.named(kind), kernelInitializer: tf.initializers.glorotUniform({ seed: this.nextSeed() }) };
  }
}

import type { Card } from "../../core/engine/card";
import { Regression } from "../../core/engine/regression";
import { distinctly, inBatches, type Scorer, withRegression } from "../../core/engine/scoring";
import type { Batch, Tokenizer } from "../../core/features/tokenizer";
import { roundAsStored } from "../bundle/weights-file";
import type { Example } from "../tasks/task";
import { forward } from "./forward";
import { summedLoss } from "./loss";
import { type Pace, Parameter, type ParameterState } from "./parameter";
import { firstSquares, learnRegression } from "./regression-learner";
import { type Layer, type LayersModel, type Tensor, tf, type Variable } from "./tensorflow";
import { walk } from "./walk";

const MAX_GRADIENT_NORM = 1;
const ONLY_ROW = Int32Array.of(0);

export interface StepSettings {
  step: number;
  /** The usual batch's size. A short batch counts for less, so that every example counts the same. */
  batchSize: number;
  dense: Pace;
  tables: Pace;
  regressionRate: number;
  random: () => number;
}

/** Holds a network's weights while it learns. TensorFlow gives the gradients, and each Parameter applies its own. */
export class Learner {
  private readonly parameters = new Map<Variable, Parameter>();
  /** The embedding table that each input is looked up in. */
  private readonly tableOf = new Map<string, Parameter>();
  private readonly dense: Variable[] = [];
  /** Batch normalisation's running statistics, which the layer updates itself. */
  private readonly statistics: Variable[] = [];

  private regressionSquares: Float32Array;

  constructor(
    readonly network: LayersModel,
    private readonly tokenizer: Tokenizer,
    readonly regression?: Regression,
    private readonly blend: { damping?: number; networkShare?: number } = {},
  ) {
    this.regressionSquares = firstSquares(regression?.weights.length ?? 0, blend.damping);
    for (const layer of network.layers) {
      const isTable = layer.getClassName() === "Embedding";
      for (const variable of layer.getWeights() as Variable[]) {
        const values = new Float32Array(variable.dataSync());
        this.parameters.set(variable, new Parameter(values, isTable ? variable.shape[1]! : variable.size));
        if (!isTable) (variable.trainable ? this.dense : this.statistics).push(variable);
      }
    }
    walk<string>(network, (layer: Layer, [input]) => {
      if (layer.getClassName() === "Embedding") {
        this.tableOf.set(input, this.parameters.get(layer.getWeights()[0] as Variable)!);
      }
      return layer.name;
    });
  }

  /** Learns from examples of one padded length, and returns their summed loss. */
  step(examples: Example[], { step, batchSize, dense, tables, regressionRate, random }: StepSettings): number {
    // Each learns as if it were alone. Trained on one loss, the two would share their errors.
    this.stepRegression(examples, regressionRate);
    const batch = this.tokenizer.encode(examples.map((example) => example.text));
    const looked = new Map<string, Variable>();
    for (const input of this.tableOf.keys())
      looked.set(
        input,
        tf.tidy(() => this.lookUp(batch, input).variable()),
      );

    let squaredNorm = 0;
    const loss = tf.tidy(() => {
      const { value, grads } = tf.variableGrads(() => {
        const logits = forward(this.network, { embed: (input) => looked.get(input)!, random });
        return summedLoss(logits, examples).div(batchSize);
      }, [...this.dense, ...looked.values()]);
      const gradientOf = (variable: Variable): Float32Array => grads[variable.name].dataSync() as Float32Array;
      for (const [input, variable] of looked)
        this.tableOf.get(input)!.addGradient(batch.ids[input], gradientOf(variable));
      for (const variable of this.dense) {
        const gradient = gradientOf(variable);
        for (let index = 0; index < gradient.length; index++) squaredNorm += gradient[index] * gradient[index];
        this.parameters.get(variable)!.addGradient(ONLY_ROW, gradient);
      }
      return value.dataSync()[0];
    });
    tf.dispose([...looked.values()]);

    const clip = Math.min(1, MAX_GRADIENT_NORM / Math.sqrt(squaredNorm));
    for (const table of new Set(this.tableOf.values())) table.update(tables, step, clip);
    for (const variable of this.dense) this.parameters.get(variable)!.update(dense, step, clip);
    this.assign(this.dense);
    return loss * batchSize;
  }

  stepRegression(examples: Example[], rate: number): void {
    if (this.regression) learnRegression(this.regression, this.regressionSquares, examples, rate);
  }

  /** As `Model.score` does for a bundle. */
  scorer(doubt?: Card["doubt"]): Scorer {
    const { networkShare } = this.blend;
    const network = inBatches(this.tokenizer, (batch) => this.predict(batch));
    return distinctly(this.regression ? withRegression(network, this.regression, { doubt, networkShare }) : network);
  }

  private predict(batch: Batch): Float32Array {
    const embed = (input: string): Tensor => this.lookUp(batch, input);
    return tf.tidy(() => forward(this.network, { embed }).dataSync() as Float32Array);
  }

  /** Rounds the weights that a bundle stores in 8 bits, so that they are measured as they will be served. */
  roundAsStored(): void {
    for (const { state } of new Set(this.tableOf.values())) state.values = roundAsStored(state.values);
    if (this.regression)
      this.regression.weights = Regression.fromBytes(
        this.regression.toBytes(),
        this.regression.hasher,
      ).inFloats().weights;
  }

  get state(): ParameterState[] {
    for (const variable of this.statistics) this.parameters.get(variable)!.state.values.set(variable.dataSync());
    const states = [...this.parameters.values()].map((parameter) => parameter.state);
    if (!this.regression) return states;
    return [...states, { values: this.regression.weights, mean: new Float32Array(), variance: this.regressionSquares }];
  }

  /** Also writes the values into the network, tables included. */
  set state(states: ParameterState[]) {
    [...this.parameters.values()].forEach((parameter, index) => (parameter.state = states[index]));
    this.assign([...this.parameters.keys()]);
    if (this.regression) ({ values: this.regression.weights, variance: this.regressionSquares } = states.at(-1)!);
  }

  private lookUp({ size, length, ids }: Batch, input: string): Tensor {
    const table = this.tableOf.get(input)!;
    return tf.tensor(table.gather(ids[input]), [size, length, table.width]);
  }

  private assign(variables: Variable[]): void {
    for (const variable of variables) {
      tf.tidy(() => variable.assign(tf.tensor(this.parameters.get(variable)!.state.values.slice(), variable.shape)));
    }
  }
}

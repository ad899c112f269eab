import { walk } from "../network/walk";
import { type Layer, type LayersModel, type Tensor, tf } from "../tensorflow";
import type { WeightsFile } from "../weights-file";
import { DataType, OnnxGraph } from "./graph";

/** Writes a network as ONNX. Sequences stay [batch, length, channels] between layers, as in TensorFlow.js. */
export function exportOnnx(network: LayersModel, weightsFile: WeightsFile): Uint8Array {
  const graph = new OnnxGraph();
  const tables = new Map<Tensor, string>();
  const transpose = (x: string, perm: number[]): string => graph.node("Transpose", [x], { perm });

  function activate(layer: Layer, x: string): string {
    const { activation } = layer.getConfig();
    if (activation === "linear") return x;
    if (activation === "relu") return graph.node("Relu", [x]);
    throw new Error(`The activation of layer ${layer.name} has no ONNX export.`);
  }

  function embedding([table]: Tensor[], ids: string): string {
    const { shape, quantization, offset, length } = weightsFile.locations.get(table)!;
    if (!tables.has(table)) {
      const place = { location: "weights.bin", offset, length };
      tables.set(table, quantization ? graph.externalBytes(shape, place) : graph.floats(table));
    }
    const rows = graph.node("Gather", [tables.get(table)!, ids]);
    if (!quantization) return rows;
    const floats = graph.node("Cast", [rows], { to: DataType.float });
    const scaled = graph.node("Mul", [floats, graph.floats(tf.scalar(quantization.scale))]);
    return graph.node("Add", [scaled, graph.floats(tf.scalar(quantization.min))]);
  }

  function convolution(layer: Layer, [kernel, bias]: Tensor[], x: string): string {
    const inputs = [transpose(x, [0, 2, 1]), graph.floats(kernel.transpose([2, 1, 0])), graph.floats(bias)];
    const convolved = graph.node("Conv", inputs, { strides: layer.getConfig().strides as number[] });
    return transpose(activate(layer, convolved), [0, 2, 1]);
  }

  // Both libraries order the gates as update, reset, candidate. ONNX adds a second, recurrent bias.
  function biGru(weights: Tensor[], x: string): string {
    const both = (index: number, shape: (weight: Tensor) => Tensor): string =>
      graph.floats(tf.stack([shape(weights[index]), shape(weights[index + 3])]));
    const kernels = [0, 1].map((index) => both(index, (kernel) => kernel.transpose()));
    const biases = both(2, (bias) => tf.concat([bias, tf.zerosLike(bias)]));
    const attributes = { direction: "bidirectional", hidden_size: weights[1].shape[0] };
    const states = graph.node("GRU", [transpose(x, [1, 0, 2]), ...kernels, biases], attributes);
    return graph.node("Reshape", [transpose(states, [2, 0, 1, 3]), graph.integers([0, 0, -1])]);
  }

  function write(layer: Layer, inputs: string[]): string {
    const [x] = inputs;
    const weights = layer.getWeights();
    switch (layer.getClassName()) {
      case "InputLayer":
        return graph.input(layer.name);
      case "Embedding":
        return embedding(weights, x);
      case "Add":
        return graph.node("Sum", inputs);
      case "Concatenate":
        return graph.node("Concat", inputs, { axis: -1 });
      case "Dropout":
        return x;
      case "Conv1D":
        return convolution(layer, weights, x);
      case "Bidirectional":
        return biGru(weights, x);
      case "GlobalMaxPooling1D":
        return graph.node("ReduceMax", [x], { axes: [1], keepdims: 0 });
      case "Dense":
        return activate(layer, graph.node("Gemm", [x, ...weights.map((weight) => graph.floats(weight))]));
      default:
        throw new Error(`The layer ${layer.getClassName()} has no ONNX export.`);
    }
  }

  return graph.encode(tf.tidy(() => walk(network, write)));
}

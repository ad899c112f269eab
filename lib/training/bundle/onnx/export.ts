import { type Attributes, DataType, OnnxGraph } from "../../../host/onnx/graph";
import { type Layer, type LayersModel, type Tensor, tf } from "../../network/tensorflow";
import { walk } from "../../network/walk";
import type { WeightsFile } from "../weights-file";
import { writeRecurrent } from "./recurrent";

/** Writes a network as ONNX. Sequences stay [batch, length, channels] between layers, as in TensorFlow.js. */
export function exportOnnx(network: LayersModel, weightsFile: WeightsFile): Uint8Array {
  const graph = new OnnxGraph();
  const tables = new Map<Tensor, string>();
  const transpose = (x: string, perm: number[]): string => graph.node("Transpose", [x], { perm });

  function activate(layer: Layer, x: string): string {
    const { activation } = layer.getConfig();
    if (activation === "linear") return x;
    if (activation === "relu") return graph.node("Relu", [x]);
    if (activation === "elu") return graph.node("Elu", [x]);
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
    return scaleAndShift(floats, tf.scalar(quantization.scale), tf.scalar(quantization.min));
  }

  /** ONNX convolves and pools over the last axis. */
  function alongText(op: string, [x, ...weights]: string[], attributes: Attributes): string {
    return transpose(graph.node(op, [transpose(x, [0, 2, 1]), ...weights], attributes), [0, 2, 1]);
  }

  function convolution(layer: Layer, [kernel, bias]: Tensor[], x: string): string {
    const { strides, padding } = layer.getConfig() as { strides: number[]; padding: string };
    const inputs = [x, graph.floats(kernel.transpose([2, 1, 0])), graph.floats(bias)];
    return activate(
      layer,
      alongText("Conv", inputs, { strides, auto_pad: padding === "same" ? "SAME_UPPER" : "VALID" }),
    );
  }

  function scaleAndShift(x: string, scale: Tensor, shift: Tensor): string {
    return graph.node("Add", [graph.node("Mul", [x, graph.floats(scale)]), graph.floats(shift)]);
  }

  function batchNorm(layer: Layer, [gamma, beta, mean, variance]: Tensor[], x: string): string {
    const scale = gamma.div(variance.add(layer.getConfig().epsilon as number).sqrt());
    return scaleAndShift(x, scale, beta.sub(mean.mul(scale)));
  }

  function write(layer: Layer, inputs: string[]): string {
    const [x] = inputs;
    const weights = layer.getWeights();
    const config = layer.getConfig();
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
      case "GRU":
      case "LSTM":
      case "SimpleRNN":
        return writeRecurrent(graph, layer, x);
      case "MaxPooling1D":
        return alongText("MaxPool", [x], {
          kernel_shape: config.poolSize as number[],
          strides: config.strides as number[],
        });
      case "GlobalAveragePooling1D":
        return graph.node("ReduceMean", [x], { axes: [1], keepdims: 0 });
      case "Rescaling":
        return scaleAndShift(x, tf.scalar(config.scale as number), tf.scalar(config.offset as number));
      case "BatchNormalization":
        return batchNorm(layer, weights, x);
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

import type { OnnxGraph } from "../../../host/onnx/graph";
import { type Cell, readRecurrent } from "../../network/recurrent";
import { type Layer, type Tensor, tf } from "../../network/tensorflow";

/** Each cell's op, and the stock layer's gates in the order that the op wants them. */
const OPS: Record<Cell, { op: string; gates: number[] }> = {
  GRU: { op: "GRU", gates: [0, 1, 2] },
  LSTM: { op: "LSTM", gates: [0, 3, 1, 2] },
  SimpleRNN: { op: "RNN", gates: [0] },
};

export function writeRecurrent(graph: OnnxGraph, layer: Layer, x: string): string {
  const { cell, directions, everyStep } = readRecurrent(layer);
  const { op, gates } = OPS[cell];
  const stacked = (index: number, shape: (weight: Tensor) => Tensor): string => {
    const split = directions.map((weights) => tf.split(weights[index], gates.length, -1));
    const reordered = split.map((parts) =>
      tf.concat(
        gates.map((gate) => parts[gate]),
        -1,
      ),
    );
    return graph.floats(tf.stack(reordered.map(shape)));
  };
  const inputs = [
    graph.node("Transpose", [x], { perm: [1, 0, 2] }),
    ...[0, 1].map((index) => stacked(index, (kernel) => kernel.transpose())),
    // ONNX adds a second, recurrent bias.
    stacked(2, (bias) => tf.concat([bias, tf.zerosLike(bias)])),
  ];
  const direction = directions.length === 2 ? "bidirectional" : "forward";
  const [states, final] = graph.outputsOf(op, inputs, { direction, hidden_size: directions[0][1].shape[0] }, 2);
  const batchFirst = everyStep
    ? graph.node("Transpose", [states], { perm: [2, 0, 1, 3] })
    : graph.node("Transpose", [final], { perm: [1, 0, 2] });
  return graph.node("Reshape", [batchFirst, graph.integers(everyStep ? [0, 0, -1] : [0, -1])]);
}

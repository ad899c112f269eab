import type { BundleFiles } from "../../core/engine/bundle";
import {
  attributeOf,
  DataType,
  decodeModel,
  encodeModel,
  type GraphMessage,
  type NodeMessage,
  OnnxGraph,
} from "./graph";

/**
 * A bundle's network, with each GRU spelled out in matrix products. CUDA's own GRU applies the reset gate after the
 * recurrent product, and ours applies it before, so ONNX Runtime would leave the costliest layer on the CPU.
 */
export function withoutGru(files: BundleFiles): Uint8Array {
  const model = decodeModel(files["model.onnx"]);
  const { graph } = model;
  graph.nodes = graph.nodes.flatMap((node) => (node.op === "GRU" ? spelledOut(node, graph) : node));
  for (const tensor of graph.initializers.filter(({ external }) => external?.length)) {
    const { location, offset, length } = Object.fromEntries(tensor.external!.map(({ key, value }) => [key, value]));
    const raw = files[location].subarray(+offset, +offset + +length);
    Object.assign(tensor, { raw, external: [], location: 0 });
  }
  return encodeModel(model);
}

/** The nodes that give a GRU's two outputs. Those that only rearrange weights are folded away as the session opens. */
function spelledOut(gru: NodeMessage, outer: GraphMessage): NodeMessage[] {
  const [x, kernels, recurrentKernels, biases] = gru.inputs;
  const units = Number(attributeOf(gru, "hidden_size").int);
  const directions = attributeOf(gru, "direction").text === "bidirectional" ? [0, 1] : [0];
  const graph = new OnnxGraph(`${gru.outputs[0]}_`);
  const slice = (of: string, axis: number, from: number, to: number): string =>
    graph.node("Slice", [of, ...[from, to, axis].map((number) => graph.integers([number]))]);
  const without = (axis: number, of: string): string => graph.node("Squeeze", [of, graph.integers([axis])]);

  const outputs = directions.map((direction) => {
    const own = (weights: string, from: number, to: number): string =>
      slice(without(0, slice(weights, 0, direction, direction + 1)), 0, from * units, to * units);
    // The first two thirds are the update and reset gates, and the last the candidate.
    const [gates, candidate] = [
      [0, 2],
      [2, 3],
    ].map(([from, to]) => {
      const bias = graph.node("Add", [own(biases, from, to), own(biases, 3 + from, 3 + to)]);
      const product = graph.node("MatMul", [x, graph.node("Transpose", [own(kernels, from, to)])]);
      return { inputs: graph.node("Add", [product, bias]), recurrent: own(recurrentKernels, from, to) };
    });
    const first = without(0, slice(candidate.inputs, 0, 0, 1));
    const [last, all] = graph.outputsOf(
      "Scan",
      [graph.node("Sub", [first, first]), gates.inputs, candidate.inputs],
      {
        body: step(`${graph.prefix}${direction}_`, gates.recurrent, candidate.recurrent),
        num_scan_inputs: 2,
        scan_input_directions: [direction, direction],
        scan_output_directions: [direction],
      },
      2,
    );
    return [all, last];
  });

  // Every step is [length, direction, batch, units], and the last [direction, batch, units].
  const renames = [1, 0].map((axis, output): NodeMessage => {
    const each = outputs.map((own) => graph.node("Unsqueeze", [own[output], graph.integers([axis])]));
    return { op: "Identity", inputs: [graph.node("Concat", each, { axis })], outputs: [gru.outputs[output]] };
  });
  outer.initializers.push(...graph.initializers);
  return [...graph.nodes, ...renames];
}

/** From a state and one step's share of the input to the next state, which is also that step's output. */
function step(prefix: string, gateWeights: string, candidateWeights: string): GraphMessage {
  const graph = new OnnxGraph(prefix);
  const [state, gateInput, candidateInput] = ["state", "gates", "candidate"].map((name) =>
    graph.input(prefix + name, DataType.float, null),
  );
  const gates = graph.node("Sigmoid", [graph.node("Gemm", [state, gateWeights, gateInput], { transB: 1 })]);
  const [update, reset] = graph.outputsOf("Split", [gates], { axis: 1 }, 2);
  const recalled = graph.node("Mul", [reset, state]);
  const candidate = graph.node("Tanh", [
    graph.node("Gemm", [recalled, candidateWeights, candidateInput], { transB: 1 }),
  ]);
  const kept = graph.node("Mul", [update, graph.node("Sub", [state, candidate])]);
  const next = graph.node("Add", [candidate, kept]);
  return graph.finished([next, graph.node("Identity", [next])]);
}

import protobuf from "protobufjs";

// The fields of onnx.proto that these networks need, under their numbers there.
const SCHEMA = `syntax = "proto2";
message Model { optional int64 irVersion = 1; optional string producer = 2; optional Graph graph = 7; repeated Opset opsets = 8; }
message Opset { optional int64 version = 2; }
message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor initializers = 5; repeated Value inputs = 11; repeated Value outputs = 12; }
message Node { repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5; }
message Attribute { optional string name = 1; optional int64 int = 3; optional string text = 4; optional Graph graph = 6; repeated int64 ints = 8; optional int32 type = 20; }
message Tensor { repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes raw = 9; repeated Entry external = 13; optional int32 location = 14; }
message Entry { optional string key = 1; optional string value = 2; }
message Value { optional string name = 1; optional Type type = 2; }
message Type { optional TensorType tensor = 1; }
message TensorType { optional int32 element = 1; optional Shape shape = 2; }
message Shape { repeated Dimension dims = 1; }
message Dimension { optional string name = 2; }`;

const MODEL = protobuf.parse(SCHEMA).root.lookupType("Model");

export const DataType = { float: 1, uint8: 2, int32: 6, int64: 7 } as const;
const AttributeType = { int: 2, text: 3, graph: 5, ints: 7 } as const;
const EXTERNAL = 1;

export type Attributes = Record<string, number | string | number[] | GraphMessage>;
type AttributeMessage = { name: string; int?: number; text?: string };
type TensorMessage = { name: string; external?: { key: string; value: string }[] };

export interface NodeMessage {
  op: string;
  inputs: string[];
  outputs: string[];
  attributes?: AttributeMessage[];
}

export interface GraphMessage {
  name: string;
  nodes: NodeMessage[];
  initializers: TensorMessage[];
  inputs: object[];
  outputs: object[];
}

/** Reads what `OnnxGraph` wrote. Of any other file, the fields that the schema lacks would be lost. */
export function decodeModel(bytes: Uint8Array): { graph: GraphMessage } {
  return MODEL.decode(bytes) as unknown as { graph: GraphMessage };
}

export function encodeModel(model: { graph: GraphMessage }): Uint8Array {
  return MODEL.encode(model).finish();
}

export function attributeOf({ attributes }: NodeMessage, name: string): AttributeMessage {
  return attributes!.find((each) => each.name === name)!;
}

function attribute([name, value]: [string, Attributes[string]]): AttributeMessage {
  const single = typeof value === "string" ? "text" : typeof value === "number" ? "int" : "graph";
  const field = Array.isArray(value) ? "ints" : single;
  return { name, [field]: value, type: AttributeType[field] } as AttributeMessage;
}

/** Without `dims`, its shape is left open. */
function value(name: string, element: number, dims: string[] | null): object {
  return { name, type: { tensor: { element, shape: dims && { dims: dims.map((dim) => ({ name: dim })) } } } };
}

/** Collects an ONNX graph. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  readonly nodes: NodeMessage[] = [];
  readonly initializers: TensorMessage[] = [];
  private readonly inputs: object[] = [];

  /** `prefix` keeps its names apart from those of a graph around it. */
  constructor(readonly prefix = "") {}

  input(name: string, element: number = DataType.int32, dims: string[] | null = ["batch", "length"]): string {
    this.inputs.push(value(name, element, dims));
    return name;
  }

  node(op: string, inputs: string[], attributes: Attributes = {}): string {
    return this.outputsOf(op, inputs, attributes, 1)[0];
  }

  outputsOf(op: string, inputs: string[], attributes: Attributes, count: number): string[] {
    const outputs = Array.from({ length: count }, (_, index) => `${this.prefix}${op}_${this.nodes.length}_${index}`);
    this.nodes.push({ op, inputs, outputs, attributes: Object.entries(attributes).map(attribute) });
    return outputs;
  }

  floats(tensor: { shape: number[]; dataSync(): ArrayLike<number> }): string {
    const raw = new Uint8Array(new Float32Array(tensor.dataSync()).buffer);
    return this.initializer({ dims: tensor.shape, type: DataType.float, raw });
  }

  integers(values: number[]): string {
    const raw = new Uint8Array(BigInt64Array.from(values, BigInt).buffer);
    return this.initializer({ dims: [values.length], type: DataType.int64, raw });
  }

  externalBytes(dims: number[], place: { location: string; offset: number; length: number }): string {
    const external = Object.entries(place).map(([key, entry]) => ({ key, value: String(entry) }));
    return this.initializer({ dims, type: DataType.uint8, external, location: EXTERNAL });
  }

  finished(results: string[], dims: string[] | null = null): GraphMessage {
    const { nodes, initializers, inputs } = this;
    const outputs = results.map((name) => value(name, DataType.float, dims));
    return { name: `${this.prefix}detector`, nodes, initializers, inputs, outputs };
  }

  encode(result: string): Uint8Array {
    this.nodes.push({ op: "Identity", inputs: [result], outputs: ["logits"] });
    const header = { irVersion: 8, producer: "threat-sentinel", opsets: [{ version: 17 }] };
    return encodeModel({ ...header, graph: this.finished(["logits"], ["batch", "outputs"]) });
  }

  private initializer(tensor: object): string {
    const name = `${this.prefix}weight_${this.initializers.length}`;
    this.initializers.push({ name, ...tensor });
    return name;
  }
}

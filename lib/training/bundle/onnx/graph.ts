import protobuf from "protobufjs";
import type { Tensor } from "../../network/tensorflow";

// The fields of onnx.proto that these networks need, under their numbers there.
const SCHEMA = `syntax = "proto2";
message Model { optional int64 irVersion = 1; optional string producer = 2; optional Graph graph = 7; repeated Opset opsets = 8; }
message Opset { optional int64 version = 2; }
message Graph { repeated Node nodes = 1; optional string name = 2; repeated Tensor initializers = 5; repeated Value inputs = 11; repeated Value outputs = 12; }
message Node { repeated string inputs = 1; repeated string outputs = 2; optional string op = 4; repeated Attribute attributes = 5; }
message Attribute { optional string name = 1; optional int64 int = 3; optional string text = 4; repeated int64 ints = 8; optional int32 type = 20; }
message Tensor { repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes raw = 9; repeated Entry external = 13; optional int32 location = 14; }
message Entry { optional string key = 1; optional string value = 2; }
message Value { optional string name = 1; optional Type type = 2; }
message Type { optional TensorType tensor = 1; }
message TensorType { optional int32 element = 1; optional Shape shape = 2; }
message Shape { repeated Dimension dims = 1; }
message Dimension { optional string name = 2; }`;

export const DataType = { float: 1, uint8: 2, int32: 6, int64: 7 } as const;
const AttributeType = { int: 2, text: 3, ints: 7 } as const;
const EXTERNAL = 1;

export type Attributes = Record<string, number | string | number[]>;

function attribute([name, value]: [string, Attributes[string]]): object {
  const field = Array.isArray(value) ? "ints" : typeof value === "string" ? "text" : "int";
  return { name, [field]: value, type: AttributeType[field] };
}

function value(name: string, element: number, dims: string[]): object {
  return { name, type: { tensor: { element, shape: { dims: dims.map((dim) => ({ name: dim })) } } } };
}

/** Collects an ONNX graph. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  private readonly nodes: object[] = [];
  private readonly initializers: object[] = [];
  private readonly inputs: object[] = [];

  input(name: string): string {
    this.inputs.push(value(name, DataType.int32, ["batch", "length"]));
    return name;
  }

  node(op: string, inputs: string[], attributes: Attributes = {}): string {
    return this.outputsOf(op, inputs, attributes, 1)[0];
  }

  outputsOf(op: string, inputs: string[], attributes: Attributes, count: number): string[] {
    const outputs = Array.from({ length: count }, (_, index) => `${op}_${this.nodes.length}_${index}`);
    this.nodes.push({ op, inputs, outputs, attributes: Object.entries(attributes).map(attribute) });
    return outputs;
  }

  floats(tensor: Tensor): string {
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

  encode(result: string): Uint8Array {
    this.nodes.push({ op: "Identity", inputs: [result], outputs: ["logits"] });
    const outputs = [value("logits", DataType.float, ["batch", "outputs"])];
    const graph = {
      name: "detector",
      nodes: this.nodes,
      initializers: this.initializers,
      inputs: this.inputs,
      outputs,
    };
    const model = { irVersion: 8, producer: "threat-sentinel", opsets: [{ version: 17 }], graph };
    return protobuf.parse(SCHEMA).root.lookupType("Model").encode(model).finish();
  }

  private initializer(tensor: object): string {
    const name = `weight_${this.initializers.length}`;
    this.initializers.push({ name, ...tensor });
    return name;
  }
}

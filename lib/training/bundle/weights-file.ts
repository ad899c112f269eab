import type { LayersModel, Tensor } from "../network/tensorflow";

// A larger embedding table is stored in 8 bits.
const MAX_FLOAT_VALUES = 2 ** 18;

export interface StoredWeight {
  name: string;
  shape: number[];
  dtype: "float32";
  quantization?: { dtype: "uint8"; min: number; scale: number };
}

/** `weights.bin`, in TensorFlow.js's layout. The ONNX file points into it for the 8-bit tables. */
export interface WeightsFile {
  bytes: Buffer;
  manifest: StoredWeight[];
  locations: Map<Tensor, StoredWeight & { offset: number; length: number }>;
}

function store(values: Float32Array, isTable: boolean): [Uint8Array, StoredWeight["quantization"]] {
  if (!isTable || values.length <= MAX_FLOAT_VALUES) {
    return [new Uint8Array(values.buffer, values.byteOffset, values.byteLength), undefined];
  }
  // Zero is a step of the scale, since most rows stay near it.
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at]));
  const scale = largest / 127;
  const bytes = new Uint8Array(values.length);
  for (let at = 0; at < values.length; at++) bytes[at] = Math.round(values[at] / scale) + 127;
  return [bytes, { dtype: "uint8", min: -127 * scale, scale }];
}

export function packWeights(network: LayersModel): WeightsFile {
  const chunks: Uint8Array[] = [];
  const manifest: StoredWeight[] = [];
  const locations: WeightsFile["locations"] = new Map();
  let offset = 0;
  for (const weight of network.weights) {
    const [bytes, quantization] = store(
      weight.read().dataSync() as Float32Array,
      weight.originalName.endsWith("/embeddings"),
    );
    const stored: StoredWeight = {
      name: weight.originalName,
      shape: weight.read().shape,
      dtype: "float32",
      quantization,
    };
    chunks.push(bytes);
    manifest.push(stored);
    locations.set(weight.read(), { ...stored, offset, length: bytes.length });
    offset += bytes.length;
  }
  return { bytes: Buffer.concat(chunks), manifest, locations };
}

/** The values of an embedding table that a reader of the file gets back. */
export function roundAsStored(values: Float32Array): Float32Array {
  const [bytes, quantization] = store(values, true);
  if (!quantization) return values;
  const rounded = new Float32Array(values.length);
  for (let at = 0; at < values.length; at++) rounded[at] = bytes[at] * quantization.scale + quantization.min;
  return rounded;
}

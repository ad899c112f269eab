import { type Tensor, tf } from "./tensorflow";
import { requireTensorflow, tensorflowPackage } from "./tensorflow-package";

interface NativeBackend {
  binding: Record<"TF_ATTR_TYPE" | "TF_ATTR_BOOL" | "TF_FLOAT", number>;
  executeMultipleOutputs(name: string, attributes: object[], inputs: Tensor[], outputs: number): Tensor[];
}

/** Runs one of TensorFlow's own ops on floats. TensorFlow.js records no gradient for it. */
export function runOp(name: string, inputs: Tensor[], outputs = 1, flags: Record<string, boolean> = {}): Tensor[] {
  const backend = tf.backend() as unknown as NativeBackend;
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_FLOAT } = backend.binding;
  const attributes = [
    { name: "T", type: TF_ATTR_TYPE, value: TF_FLOAT },
    ...Object.entries(flags).map(([flag, value]) => ({ name: flag, type: TF_ATTR_BOOL, value })),
  ];
  return backend.executeMultipleOutputs(name, attributes, inputs, outputs);
}

/** TensorFlow.js has no 64-bit tensors, but its binding takes this class for one. */
export const { Int64Scalar } = requireTensorflow(`${tensorflowPackage}/dist/int64_tensors`) as {
  Int64Scalar: new (value: number) => Tensor;
};

/** The tape's `save` copies every tensor, so a recurrent layer keeps its steps by hand. Call the result to free them. */
export function keepForGradient(tensors: Tensor[]): () => void {
  if (tf.engine().state.gradientDepth > 0) tensors.forEach((tensor) => tf.keep(tensor));
  return () => tf.dispose(tensors);
}

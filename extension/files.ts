/** What every verdict needs of the link bundle. */
export const TABLE_FILES = ["card.json", "tokenizer.json", "established.bin", "history.bin", "regression.bin"];
/** What only a link in the range of doubt needs. */
export const NETWORK_FILES = ["model.onnx", "weights.bin"];
export const RUNTIME_FILE = "ort-wasm-simd-threaded.wasm";

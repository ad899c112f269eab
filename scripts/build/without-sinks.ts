import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/** Where a library would turn text into markup or code. The extension uses neither, and Mozilla's linter warns of both. */
const SINKS = [
  { file: /react-dom-client\.production\.js$/, sink: /domElement\.innerHTML = \w+/g },
  { file: /ort\.wasm\.bundle\.min\.mjs$/, sink: /import\((?:\/\*.*?\*\/\s*)*\w+\)/g },
];
const REFUSAL = '(() => { throw new Error("The extension makes no markup or code of text."); })()';

export const withoutSinks: Plugin = {
  name: "without-sinks",
  setup({ onLoad }) {
    for (const { file, sink } of SINKS) {
      onLoad({ filter: file }, ({ path }) => ({ contents: readFileSync(path, "utf8").replace(sink, REFUSAL) }));
    }
  },
};

import { builtinModules } from "node:module";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**"];

/** Each layer may import only those after it. */
const LAYERS = ["server", "api", "guard", "scan", "host", "readers", "core"];
const CORE_LAYERS = ["verdict", "policy", "engine", "features", "sites", "input"];

const TRAINING = { regex: "(^|/)training(/|$)|^@tensorflow/", message: "Serving never imports training." };
const ENTRY_POINTS = {
  regex: "^(@/|(\\.\\./)+)(app|extension|scripts)/",
  message: "lib/ never imports an entry point.",
};

function forbidImports(files, patterns) {
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function layersAbove(layers, index) {
  return layers.slice(0, index).map((layer) => ({
    regex: `^(@/lib/|(\\.\\./)+)${layer}/`,
    message: `Imports point one way: ${layers.join(" → ")}.`,
  }));
}

const OUTSIDE_THE_CORE = [
  TRAINING,
  ENTRY_POINTS,
  ...layersAbove(LAYERS, LAYERS.indexOf("core")),
  { regex: `^node:|^(${builtinModules.join("|")})$|^(onnxruntime|react|next)`, message: "The core knows no platform." },
];
/** All that Node.js or a browser adds to the language, but for text and URLs, which every runtime has. */
const PLATFORM_GLOBALS = Object.keys({ ...globals.node, ...globals.browser, ...globals.webextensions }).filter(
  (name) => !["URL", "TextEncoder", "TextDecoder", "atob", "btoa"].includes(name),
);

export default defineConfig(
  globalIgnores([".next*/", "dist/", "next-env.d.ts", "test-results/", "playwright-report/", "data/", "runs/"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["app/**", "extension/**"], ...reactHooks.configs.flat.recommended },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  forbidImports(["app/**", "extension/**", "*.ts"], [TRAINING]),
  forbidImports(["lib/**"], [TRAINING, ENTRY_POINTS]),
  forbidImports(["lib/training/**"], [ENTRY_POINTS]),
  LAYERS.map((layer, index) =>
    forbidImports([`lib/${layer}/**`], [TRAINING, ENTRY_POINTS, ...layersAbove(LAYERS, index)]),
  ),
  forbidImports(["lib/core/**"], OUTSIDE_THE_CORE),
  CORE_LAYERS.map((layer, index) =>
    forbidImports([`lib/core/${layer}/**`], [...OUTSIDE_THE_CORE, ...layersAbove(CORE_LAYERS, index)]),
  ),
  {
    files: ["lib/core/**"],
    ignores: TESTS,
    rules: { "no-restricted-globals": ["error", ...PLATFORM_GLOBALS] },
  },
);

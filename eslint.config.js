import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const TESTS = ["**/*.test.ts", "e2e/**"];

/** Each layer may import only those after it. */
const LAYERS = ["server", "api", "scan", "readers"];

const TRAINING = { regex: "(^|/)training(/|$)|^@tensorflow/", message: "Serving never imports training." };
const ENTRY_POINTS = { regex: "^(@/|(\\.\\./)+)(app|scripts)/", message: "lib/ never imports an entry point." };

function forbidImports(files, patterns) {
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

function layersAbove(index) {
  return LAYERS.slice(0, index).map((layer) => ({
    regex: `^(@/lib/|(\\.\\./)+)${layer}(/|$)`,
    message: `Imports point one way: ${LAYERS.join(" → ")}.`,
  }));
}

export default defineConfig(
  globalIgnores([".next*/", "dist/", "next-env.d.ts", "test-results/", "playwright-report/", "data/", "runs/"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["app/**"], ...reactHooks.configs.flat.recommended },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: TESTS,
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  forbidImports(["app/**", "*.ts"], [TRAINING]),
  forbidImports(["lib/**"], [TRAINING, ENTRY_POINTS]),
  forbidImports(["lib/training/**"], [ENTRY_POINTS]),
  LAYERS.map((layer, index) => forbidImports([`lib/${layer}/**`], [TRAINING, ENTRY_POINTS, ...layersAbove(index)])),
);

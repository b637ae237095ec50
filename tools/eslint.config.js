import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Names from game files stay text." })),
      ],
    },
  },
  { files: ["crates/web/site/engine/*"], languageOptions: { globals: globals.worker } },
  { files: ["tools/**"], languageOptions: { globals: globals.node } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist", "client/e2e/results"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["client/web/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand some of their functions to the page.
  { files: ["client/e2e/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

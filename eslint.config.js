import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["site/", "site_js/vendor/", ".venv/"] },
  js.configs.recommended,
  { files: ["site_js/**", "benchmarks/**"], languageOptions: { globals: globals.browser } },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
];

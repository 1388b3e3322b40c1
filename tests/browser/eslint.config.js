import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/play/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["tests/browser/*.mjs"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];

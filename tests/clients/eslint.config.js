// For all the JavaScript in the repository. `npm run lint` runs it from the root, which the patterns start at.

import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

const PAGES = "{console,examples/customers/page}/**/*.js";

export default [
  { ignores: ["target", ".runwire", "**/.venv", "sdk/typescript/dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: [PAGES], languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser to run.
  { files: [PAGES, "tests/clients/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/*.html"], plugins: { html }, languageOptions: { globals: globals.browser } },
];

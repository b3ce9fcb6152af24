import { readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(new URL("script/unchecked-javascript.txt", import.meta.url), "utf8");

export default [
  { ignores: [".*/", "dist/", ...unchecked.split("\n").filter(Boolean)] },
  js.configs.recommended,
  {
    // The newest syntax that the oldest browser in docs/screens.md can read.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes with h(), so that players' words stay text.",
        })),
      ],
    },
  },
  { files: ["**/old-browser.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" }, rules: { "no-var": "off" } },
];

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist", "dist-gm", "book"] },
  js.configs.recommended,
  {
    rules: {
      curly: ["error", "multi-line"],
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // The site's scripts are classic ones, which work from disk, and share names as globals.
    // `tsc` sees them all at once, so it is the one to report a name that none defines.
    files: ["templates/**/*.js", "crates/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-undef": "off", strict: ["error", "global"] },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

// ESLint's recommended rules. conda-forge has no @eslint/js, which lists them, so they are taken from ESLint itself.
import { createRequire } from "node:module";

const require = createRequire(`${process.env.CONDA_PREFIX}/lib/node_modules/`);
const { builtinRules } = require("eslint/use-at-your-own-risk");
const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended).map(([name]) => [name, "error"]);

export default [{
  rules: {
    ...Object.fromEntries(recommended),
    // TypeScript checks this, and knows the browser's names.
    "no-undef": "off",
    curly: "error",
    eqeqeq: "error",
    "prefer-const": "error",
  },
}];

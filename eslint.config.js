import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";
import { importRules } from "./scripts/import-rules.js";
import { noImportCircle } from "./scripts/no-import-circle.js";

export default defineConfig(
  globalIgnores([
    "**/dist",
    "**/.next",
    "**/.turbo",
    "**/.cache",
    "**/generated",
    "**/next-env.d.ts",
    "test-results",
  ]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
  {
    files: ["{apps,packages}/*/src/**/*.{ts,tsx}"],
    ignores: ["**/*.test.{ts,tsx}"],
    languageOptions: {
      parserOptions: {
        project: ["tsconfig.json", "apps/web/tsconfig.json"],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  importRules,
  {
    plugins: { checkweigh: { rules: { "no-import-circle": noImportCircle } } },
    rules: { "checkweigh/no-import-circle": "error" },
  },
);

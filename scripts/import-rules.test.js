import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import { expect, it } from "vitest";
import { importRules } from "./import-rules.js";

function complaintsAbout(file, specifier) {
  const config = [{ files: ["**/*.ts"], languageOptions: { parser: tseslint.parser } }, ...importRules];
  const code = `import type { Thing } from "${specifier}";`;
  return new Linter().verify(code, config, `packages/${file}`).map(({ message }) => message);
}

it.each([
  ["domain/src/words/text/a.ts", "../../rules/risk/risk", "words may import only: its own files"],
  ["domain/src/item/a.ts", "../delivery/machine", "item may import only: words, rules"],
  ["domain/src/delivery/a.ts", "../kinds/issue/kind", "delivery may import only"],
  ["domain/src/kinds/issue/intake/a.ts", "../../../registry/kinds", "kinds may import only"],
  ["domain/src/registry/a.ts", "../index", "registry may import only"],
  ["domain/src/kinds/issue/landed/a.ts", "../../train/work", "No kind of item imports another"],
  ["domain/src/kinds/train/a.ts", "../../kinds/issue/work", "No kind of item imports another"],
  ["domain/src/kinds/train/a.ts", "node:fs", "Reach the outside through a port"],
  ["store/src/a.ts", "@checkweigh/github", "packages/store may import only: domain, engine"],
])("refuses, in %s, even a type from %s", (file, specifier, reason) => {
  expect(complaintsAbout(file, specifier)).toEqual([expect.stringContaining(reason)]);
});

it.each([
  ["domain/src/rules/risk/a.ts", "../../words/snapshot/issue"],
  ["domain/src/kinds/issue/landed/a.ts", "../work"],
  ["domain/src/kinds/train/a.ts", "../../delivery/machine"],
  ["domain/src/registry/a.ts", "../kinds/train/kind"],
])("lets %s import %s", (file, specifier) => {
  expect(complaintsAbout(file, specifier)).toEqual([]);
});

import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, it, onTestFinished } from "vitest";
import { noImportCircle } from "./no-import-circle.js";
import { root } from "./run.js";

const TSCONFIG = { compilerOptions: { moduleResolution: "Bundler", paths: { "@/*": ["./*"] } } };

function plant(files) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "checkweigh-circle-")));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, text] of Object.entries({ "tsconfig.json": JSON.stringify(TSCONFIG), ...files })) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const eslint = new ESLint({
    cwd,
    overrideConfigFile: true,
    overrideConfig: {
      files: ["**/*.ts"],
      languageOptions: { parser: tseslint.parser },
      plugins: { local: { rules: { circle: noImportCircle } } },
      rules: { "local/circle": "error" },
    },
  });
  const lint = async (file) =>
    (await eslint.lintFiles(file))[0].messages.map(
      ({ line, message }) => `${line}: ${/: (.*?)\. /.exec(message)[1]}`,
    );
  return { cwd, lint };
}

it.each([
  ["a value import", 'import { a } from "../a";'],
  ["a type import", 'import type { A } from "../a";'],
  ["an inline type import", 'type A = import("../a").A;'],
  ["a re-export of types", 'export type * as A from "../a";'],
  ["a dynamic import", 'export const load = () => import("../a");'],
  ["a path alias", 'import { a } from "@/a";'],
])("reports a circle that %s closes", async (_, closing) => {
  const { lint } = plant({
    "a.ts": 'import "node:fs";\nimport type { B } from "./b";',
    "b.ts": 'export * from "./c";',
    "c/index.ts": closing,
  });
  expect(await lint("a.ts")).toEqual(["2: a.ts → b.ts → c/index.ts → a.ts"]);
});

it("reports each import that leads back", async () => {
  const { lint } = plant({
    "a.ts": 'import "./b";\nimport "./c";',
    "b.ts": 'import "./a";',
    "c.ts": 'import "./b";',
  });
  expect(await lint("a.ts")).toEqual(["1: a.ts → b.ts → a.ts", "2: a.ts → c.ts → b.ts → a.ts"]);
});

it("passes a file that reaches another by two ways, or only imports a circle", async () => {
  const { lint } = plant({
    "a.ts": 'import "./b";\nimport "./c";',
    "b.ts": 'import "./d";',
    "c.ts": 'import "./d"; // import "./a";',
    "d.ts": 'import "./c";',
  });
  expect(await lint("a.ts")).toEqual([]);
});

it("passes once the circle is broken in another file", async () => {
  const { cwd, lint } = plant({ "a.ts": 'import "./b";', "b.ts": 'import "./a";' });
  expect(await lint("a.ts")).toHaveLength(1);
  writeFileSync(join(cwd, "b.ts"), "");
  utimesSync(join(cwd, "b.ts"), 1, 1);
  expect(await lint("a.ts")).toEqual([]);
});

it.each(["packages/engine/src/index.ts", "apps/web/src/proxy.ts", "scripts/run.js"])(
  "is switched on for %s",
  async (file) => {
    const { rules } = await new ESLint({ cwd: root }).calculateConfigForFile(file);
    expect(rules["checkweigh/no-import-circle"]).toEqual([2]);
  },
);

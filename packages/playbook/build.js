import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const outdir = join(here, "dist");

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: here,
  entryPoints: ["src/index.ts", "src/vitest.ts"],
  external: ["vitest"],
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  outdir,
});

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", join(here, "tsconfig.build.json")], { stdio: "inherit" });

// A user who compiles with `nodenext` needs an extension on every relative import.
for (const file of readdirSync(outdir, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
  const path = join(outdir, file);
  writeFileSync(path, readFileSync(path, "utf8").replace(/(from |import\()"(\.[^"]+)"/g, '$1"$2.js"'));
}

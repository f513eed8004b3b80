// Usage: node scripts/bundle.js cli|worker
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./run.js";

const app = process.argv[2];
if (app !== "cli" && app !== "worker") throw new Error("Name the app to bundle: cli or worker.");
const folder = join(root, "apps", app);
const outdir = join(folder, "dist");

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    main: join(folder, "src/main.ts"),
    outliner: join(root, "packages/syntax/src/outliner.js"),
    scanner: join(root, "packages/workspace/src/secrets/scanner.js"),
    ...(app === "worker" && {
      spawner: join(root, "packages/workspace/src/process/spawner-main.ts"),
    }),
  },
  outdir,
  bundle: true,
  // A command loads only the chunks that it imports.
  splitting: app === "cli",
  platform: "node",
  target: "node20",
  format: "esm",
  sourcemap: true,
  // These load native code or read files beside their own.
  external: ["@ast-grep/*", "@temporalio/*", "pg", "@octokit/graphql-schema", "@octokit/openapi", "graphql"],
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
  logLevel: "warning",
});

if (app === "worker") {
  // V8 keeps the source in memory, at two bytes a character if any is beyond Latin-1. esbuild escapes those in
  // strings, but not in comments or regular expressions.
  const main = join(outdir, "main.js");
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(main, readFileSync(main, "utf8").replace(/[\u0100-\uffff]/g, escape));

  const { bundleWorkflowCode, DefaultLogger } = await import("@temporalio/worker");
  const workflowsPath = join(folder, "src/workflows/index.ts");
  const { code } = await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("WARN") });
  writeFileSync(join(outdir, "workflows.js"), code);
}

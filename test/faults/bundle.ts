import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";
import type { PlantedBug } from "./planted-bugs";

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

function planting({ file, text, replacement }: PlantedBug): Plugin {
  const path = pathOf(`../../packages/${file}`);
  const pieces = readFileSync(path, "utf8").split(text);
  if (pieces.length !== 2) {
    throw new Error(
      `packages/${file} must hold \`${text}\` once, and holds it ${pieces.length - 1} times. Update test/faults/planted-bugs.ts.`,
    );
  }
  return {
    name: "plant",
    setup: (plugin) =>
      plugin.onLoad({ filter: /\.ts$/ }, (loaded) =>
        loaded.path === path ? { contents: pieces.join(replacement), loader: "ts" } : null,
      ),
  };
}

/** Writes the simulation and the product as one CommonJS file. */
export async function bundle(outfile: string, bug?: PlantedBug): Promise<void> {
  await build({
    entryPoints: [pathOf("simulate.ts")],
    outfile,
    bundle: true,
    platform: "node",
    format: "cjs",
    define: { "process.env.NODE_ENV": '"production"' },
    plugins: bug ? [planting(bug)] : [],
    logLevel: "silent",
  });
}

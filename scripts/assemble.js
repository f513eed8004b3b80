import { cpSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.js";

const shipped = [
  "apps/cli/dist",
  "apps/worker/dist",
  "apps/web/.next/standalone",
  "packages/demo/dist",
  "packages/demo/project",
  "packages/playbook/dist",
  "prisma/migrations",
];

/**
 * Copies what a build made to dist/. Each part keeps its path, so the parts find each other as in a checkout.
 * @returns {void}
 */
export function assemble() {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  for (const path of shipped) copy(join(root, path), join(root, "dist", path));
}

// Links are followed, since npm drops them from a package and the API routes of the web app need theirs.
function copy(from, to) {
  if (statSync(from).isDirectory()) {
    mkdirSync(to, { recursive: true });
    for (const name of readdirSync(from)) copy(join(from, name), join(to, name));
  } else if (!from.endsWith(".map")) cpSync(from, to, { dereference: true });
}

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.js";

/**
 * Whether node_modules holds what the lockfile names, by npm's own record of its last finished install.
 * @param {string} folder
 * @returns {boolean}
 */
export function isInstalled(folder) {
  const record = join(folder, "node_modules/.package-lock.json");
  if (!existsSync(record)) return false;
  const packagesIn = (path) => JSON.parse(readFileSync(path, "utf8")).packages;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(folder, "package-lock.json")))
    .filter(([path]) => path.includes("node_modules/"))
    .every(([path, wanted]) =>
      installed[path]
        ? installed[path].version === wanted.version && existsSync(join(folder, path))
        : Boolean(wanted.optional || wanted.devOptional),
    );
}

/** @returns {Promise<boolean>} */
export async function install() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(
      `Checkweigh needs Node.js 20.19 or later, and this is ${process.versions.node}. Upgrade it.`,
    );
    return false;
  }
  if (isInstalled(root)) return true;
  console.error("Installing dependencies.");
  return run("npm", ["ci", "--include=dev", "--include=optional", "--loglevel=error"], { toStderr: true });
}

/**
 * Builds what changed. All output goes to standard error, which keeps `npm start -- --json` readable.
 * @param {string[]} [turboArgs]
 * @returns {Promise<boolean>}
 */
export function build(turboArgs = []) {
  console.error("Building what changed.");
  return run("turbo", ["run", "build", "--output-logs=errors-only", ...turboArgs], { toStderr: true });
}

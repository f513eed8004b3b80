import { z } from "zod";
import { readJsonFile } from "../files/read-json";
import type { Finding, Project } from "./project";

const Section = z.record(z.string(), z.unknown()).nullish();
const Manifest = z.object({
  packageManager: z.string().nullish(),
  scripts: Section,
  dependencies: Section,
  devDependencies: Section,
  workspaces: z.unknown().optional(),
});

const MANAGERS = [
  { name: "pnpm", locks: ["pnpm-lock.yaml"], install: "pnpm install --frozen-lockfile" },
  { name: "yarn", locks: ["yarn.lock"], install: "yarn install --frozen-lockfile" },
  { name: "bun", locks: ["bun.lock", "bun.lockb"], install: "bun install --frozen-lockfile" },
  { name: "npm", locks: ["package-lock.json", "npm-shrinkwrap.json"], install: "npm ci" },
];

export async function findNode(project: Project): Promise<Finding | null> {
  if (!project.has("package.json")) return null;
  const manifest = await readJsonFile(project.path("package.json"), Manifest);
  const [declared, version = ""] = (manifest.packageManager ?? "").trim().toLowerCase().split("@");
  const locked = MANAGERS.filter(({ locks }) => project.has(...locks));
  const manager = MANAGERS.find(({ name }) => name === declared) ?? locked[0];
  const name = manager?.name ?? "npm";
  const locks = project.having(...(manager?.locks ?? []));
  const notes: string[] = [];
  if (locked.length > 1 && name !== declared)
    notes.push(`There are lockfiles of ${locked.map((one) => one.name).join(" and ")}. This uses ${name}.`);

  let setup: string[] = [];
  if (manager && locks.length > 0) {
    const isModernYarn = name === "yarn" && (project.has(".yarnrc.yml") || Number.parseInt(version) > 1);
    setup = [isModernYarn ? "yarn install --immutable" : manager.install];
  } else if (
    manifest.workspaces ||
    Object.keys({ ...manifest.dependencies, ...manifest.devDependencies })[0]
  ) {
    setup = [name === "npm" ? "npm install --no-package-lock" : `${name} install`];
    notes.push(`There is no lockfile of ${name}, so each run may get other versions. Commit one.`);
  }

  const script = (key: string): string => {
    const text = manifest.scripts?.[key];
    return typeof text === "string" ? text.trim() : "";
  };
  const runs = (...keys: string[]): string[] => keys.filter(script).map((key) => `${name} run ${key}`);
  // `npm init` writes a test script that only fails.
  const hasTests = script("test") !== "" && !/no test specified/i.test(script("test"));
  return {
    sources: ["package.json", ...locks],
    setup,
    // `bun test` is Bun's own runner, and not the script.
    tests: hasTests ? [name === "bun" ? "bun run test" : `${name} test`] : [],
    checks: runs("lint", "typecheck", "type-check", "check", "build"),
    format: /--check|--list-different/.test(script("format")) ? [] : runs("format"),
    registry: "npm",
    notes,
  };
}

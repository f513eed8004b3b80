import type { Finding, Project } from "./project";

/** A rule's targets. A recipe begins with a tab, and `:=` and `::=` set variables. */
const RULE = /^(?!\t)([^#:=\r\n]+)::?(?![:=])/gm;

/** With `hasTests`, its test target is only offered, since it most likely runs the same ones. */
export async function findMake(project: Project, hasTests: boolean): Promise<Finding | null> {
  const [name] = project.having("GNUmakefile", "makefile", "Makefile");
  if (!name) return null;
  const rules = (await project.read(name)).matchAll(RULE);
  const targets = new Set([...rules].flatMap(([, names = ""]) => names.trim().split(/\s+/)));
  const make = (...wanted: string[]): string[] =>
    wanted.filter((target) => targets.has(target)).map((target) => `make ${target}`);
  const tests = hasTests ? [] : make("test", "tests", "check").slice(0, 1);
  return {
    sources: [name],
    // Not `install`, which by convention installs the program itself.
    setup: hasTests ? [] : make("deps", "setup", "bootstrap").slice(0, 1),
    tests,
    checks: make("test", "tests", "check", "lint").filter((command) => !tests.includes(command)),
    format: make("fmt", "format").slice(0, 1),
    registry: null,
    notes: [],
  };
}

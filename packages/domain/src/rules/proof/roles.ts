import { isTestFile, pathMatcher } from "../risk/grade-paths";

/** A `manifest` is a package.json, which is partly test settings and partly code. */
export type FileRole = "test" | "settings" | "manifest" | "dependencies" | "docs" | "code";

const anywhere = (names: string[]): ((path: string) => boolean) =>
  pathMatcher(
    names.map((name) => `**/${name}`),
    { anyCase: true },
  );

const isSettings = anywhere([
  ".checkweigh.yml",
  "{jest,vitest,vite,ava,playwright,cypress,karma,babel}.{config,conf,setup,workspace}.*",
  "{.mocharc,.taprc,.nycrc,.c8rc,.babelrc}{,.*}",
  "{mocha.opts,.npmrc,.rspec,phpunit.xml,phpunit.xml.dist}",
  "{conftest.py,pytest.ini,.pytest.ini,pytest.toml,tox.ini,noxfile.py,.coveragerc,pyproject.toml,setup.cfg}",
  "{Makefile,GNUmakefile,justfile,Rakefile,Taskfile.yml,pom.xml,build.gradle,build.gradle.kts}",
]);

const isDependencies = anywhere([
  "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,go.mod,go.sum,Cargo.toml,Gemfile,composer.json}",
  "{*.lock,requirements*.txt}",
]);

const PROSE = /\.(?:md|mdx|markdown|rst|adoc)$/i;
const NOTICE =
  /(?:^|\/)(?:README|CHANGELOG|CHANGES|HISTORY|NEWS|LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?:\.txt)?$/i;
const IN_DOCS = /^docs?\/.*\.(?:txt|html|png|jpe?g|gif|svg|webp|pdf)$/is;

const INTERPRETER = /^(?:node|tsx|python[\d.]*|ruby|perl|php)$/;
const SHELL = /^(?:ba|da|z)?sh$/;

/** The files that the test commands run by name, whatever they are called. */
function scriptsIn(commands: string[]): Map<string, FileRole> {
  const scripts = new Map<string, FileRole>();
  for (const step of commands.flatMap((command) => command.split(/[;&|\n]/))) {
    const words = step.replace(/["']/g, "").split(/\s+/);
    const [program = "", argument = ""] = words.filter((word) => word && !/^(?:-|\w+=)/.test(word));
    const bare = (path: string): string => path.replace(/^\.\//, "");
    if (INTERPRETER.test(program)) scripts.set(bare(argument), "test");
    else if (SHELL.test(program)) scripts.set(bare(argument), "settings");
    else if (program.includes("/")) scripts.set(bare(program), "settings");
  }
  return scripts;
}

export function fileRoles(commands: string[], testFiles: string[]): (path: string) => FileRole {
  const scripts = scriptsIn(commands);
  const isNamed = pathMatcher(testFiles, { anyCase: false });
  const isTest =
    testFiles.length > 0 ? isNamed : (path: string) => isTestFile(path) || path.endsWith(".snap");
  return (path) => {
    if (isSettings(path)) return "settings";
    if (isTest(path)) return "test";
    if (/(?:^|\/)package\.json$/.test(path)) return "manifest";
    if (isDependencies(path)) return "dependencies";
    if ([PROSE, NOTICE, IN_DOCS].some((pattern) => pattern.test(path))) return "docs";
    return scripts.get(path) ?? "code";
  };
}

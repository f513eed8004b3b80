import { execFileSync } from "node:child_process";
import { UNATTENDED } from "./github";

const FILES = 50_000;
const COMMITS = 10_000;

const pathOf = (file: number): string => `packages/p${file % 50}/src/m${file % 2000}/file-${file}.js`;
const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
const change = (path: string, text: string): string => `M 100644 inline ${path}\n${data(text)}`;
const source = (file: number, version: number): string =>
  `export const value${file} = ${version};\n`.repeat(20);

function commit(index: number, changes: string): string {
  const committer = `committer Maintainer <maintainer@example.com> ${1_700_000_000 + index} +0000`;
  return `commit refs/heads/main\n${committer}\n${data(`Change ${index}`)}${changes}`;
}

/** Makes a bare repository there. Its first commit adds every file, and each later one changes one of them. */
export function makeLargeRepository(folder: string): void {
  const all = Array.from({ length: FILES }, (_, file) => change(pathOf(file), source(file, 0)));
  const commits = [commit(0, change(".checkweigh.yml", UNATTENDED) + all.join(""))];
  for (let index = 1; index < COMMITS; index += 1)
    commits.push(commit(index, change(pathOf(index * 5), source(index * 5, index))));
  execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", folder]);
  execFileSync("git", ["fast-import", "--quiet"], { cwd: folder, input: commits.join("") });
}

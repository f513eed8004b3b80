import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { searchPath, type WorkerEnv } from "./environment";

/** The full path of a program, given its path or a name on PATH. */
export function findProgram(name: string, env: WorkerEnv): string | null {
  const folders = searchPath(env).split(delimiter).filter(isAbsolute);
  const candidates = name.includes("/") ? [resolve(name)] : folders.map((folder) => join(folder, name));
  return candidates.find(isExecutable) ?? null;
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

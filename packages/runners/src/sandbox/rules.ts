import { realpathSync } from "node:fs";

/** What a sandboxed program may touch. All else is read-only. Where two paths nest, the inner one decides. */
export interface Rules {
  cwd: string;
  /** The launch's own temporary folder. */
  tmp: string;
  /** The real home of the worker's user. */
  home: string;
  writable: string[];
  readable: string[];
  hidden: string[];
  /** The socket that is a sealed program's only way out; null if its network is open. */
  proxy: string | null;
  /** The program's arguments and variables, which may name files that it needs. */
  mentions: string;
}

export interface Confined {
  wrapper: string[];
  /** Where the program finds its temporary folder. */
  tmp: string;
}

/** The paths that exist, with their links resolved. */
export function realPaths(paths: string[]): string[] {
  const resolved = paths.flatMap((path) => {
    try {
      return [realpathSync.native(path)];
    } catch {
      return [];
    }
  });
  return [...new Set(resolved)];
}

export function outermostFirst<T extends { path: string }>(entries: T[]): T[] {
  return entries.toSorted((a, b) => a.path.split("/").length - b.path.split("/").length);
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../e2e/stack";

export interface Format {
  name: string;
  folder: string;
  /** One of the recording's JSON files. */
  read(file: string): Json;
}

/** Every release that has been pinned. */
export const FORMATS: Format[] = readdirSync(import.meta.dirname)
  .filter((name) => /^format-\d+$/.test(name))
  .map((name) => {
    const folder = join(import.meta.dirname, name);
    return { name, folder, read: (file) => JSON.parse(readFileSync(join(folder, `${file}.json`), "utf8")) };
  });

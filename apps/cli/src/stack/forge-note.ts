import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LiveSettings, type ServedForge, type Settings } from "@checkweigh/engine";
import { writePrivate } from "@checkweigh/supervisor";
import { suppliedLater, type Environment } from "./environment";

const noteIn = (dir: string): string => join(dir, "forge.json");

/** A copy of what the embedded database remembers, for `doctor` to read while that is stopped. No start goes by it. */
export function noteForge(dir: string, { servedForge }: LiveSettings): void {
  writePrivate(noteIn(dir), JSON.stringify(servedForge));
}

/** The variables' settings for the noted forge. Throws `Refused` if they name another. */
export function settingsByNote(dir: string, env: Environment): Promise<Settings> {
  const noted = existsSync(noteIn(dir))
    ? (JSON.parse(readFileSync(noteIn(dir), "utf8")) as ServedForge | null)
    : null;
  const refuse = () => Promise.reject(new Error("The database is stopped."));
  const store = {
    secrets: async () => ({}),
    servedForge: async () => noted,
    setSecret: refuse,
    rememberForge: refuse,
  };
  return new LiveSettings({ ...suppliedLater, ...env }, store).checkForge();
}

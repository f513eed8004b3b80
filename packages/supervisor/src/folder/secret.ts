import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** The secret in a file that only its owner can read, made on first use. */
export function keepSecret(path: string): string {
  if (!existsSync(path)) writePrivate(path, randomBytes(32).toString("hex"));
  return readFileSync(path, "utf8").trim();
}

/** Replaces a file whole, with mode 600. */
export function writePrivate(path: string, text: string): void {
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  writeFileSync(draft, `${text}\n`, { mode: 0o600, flag: "wx", flush: true });
  renameSync(draft, path);
}

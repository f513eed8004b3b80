import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gitSync } from "../git/process";
import { Refusal } from "../state/refusal";

/** A repository's Git LFS objects, laid out as git-lfs does, so that a local clone finds them. */
export class LfsObjects {
  private readonly folder: string;

  constructor(gitDir: string) {
    this.folder = join(gitDir, "lfs/objects");
  }

  has(oid: string): boolean {
    return existsSync(this.pathOf(oid));
  }

  read(oid: string): Buffer {
    if (!this.has(oid)) throw new Refusal(404, "Object does not exist on the server");
    return readFileSync(this.pathOf(oid));
  }

  write(oid: string, content: Buffer): void {
    const path = this.pathOf(oid);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, content);
    renameSync(`${path}.new`, path);
  }

  /** Copies all that the git repository at `source` holds. */
  copyFrom(source: string): void {
    const ask = (...args: string[]): string => String(gitSync(["-C", source, ...args], [0, 1]).stdout).trim();
    const storage = ask("config", "lfs.storage") || "lfs";
    const objects = resolve(source, ask("rev-parse", "--git-common-dir"), storage, "objects");
    if (existsSync(objects)) cpSync(objects, this.folder, { recursive: true, dereference: true });
  }

  private pathOf(oid: string): string {
    return join(this.folder, oid.slice(0, 2), oid.slice(2, 4), oid);
  }
}

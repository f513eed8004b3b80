import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** The journal owns the refs. These files are a copy, for the git processes that serve fetches. */
export class RefFiles {
  constructor(private readonly gitDir: string) {}

  write(name: string, sha: string | null): void {
    const path = join(this.gitDir, name);
    if (sha === null) return rmSync(path, { force: true });
    mkdirSync(dirname(path), { recursive: true });
    this.replace(path, sha);
  }

  pointHead(branch: string): void {
    this.replace(join(this.gitDir, "HEAD"), `ref: refs/heads/${branch}`);
  }

  reset(refs: { name: string; sha: string }[], defaultBranch: string): void {
    rmSync(join(this.gitDir, "refs"), { recursive: true, force: true });
    mkdirSync(join(this.gitDir, "refs"), { recursive: true });
    for (const { name, sha } of refs) this.write(name, sha);
    this.pointHead(defaultBranch);
  }

  private replace(path: string, line: string): void {
    const draft = join(this.gitDir, "ref.new");
    writeFileSync(draft, `${line}\n`);
    try {
      renameSync(draft, path);
    } catch {
      // Deleting `a/b` leaves an empty folder where the ref `a` belongs.
      rmSync(path, { recursive: true });
      renameSync(draft, path);
    }
  }
}

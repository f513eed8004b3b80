import { createHash } from "node:crypto";
import { mkdir, rename, rm, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Refused, type Remote } from "@checkweigh/engine";
import { removeAll, statOf } from "../disk/files";
import { scratchPath, type Layout } from "../disk/layout";
import { git, tryGit, type GitOptions, type GitResult } from "../git/run-git";
import type { RunProgram } from "../process/run-program";
import { Fetcher } from "./fetcher";
import { Known } from "./known";

/** Outranks every `.gitattributes`: no file can opt out of a diff, and merges use no driver, as on GitHub. */
const PLAIN_ATTRIBUTES =
  "* -text -ident !eol !filter !working-tree-encoding !diff !merge !conflict-marker-size\n";

/** A bare repository that only we write. Objects are added and never removed, so processes share it freely. */
export class Mirror {
  known = new Known();
  private readonly fetcher = new Fetcher(this);
  private creating: Promise<void> | null = null;

  constructor(
    readonly layout: Layout,
    private readonly runProgram?: RunProgram,
  ) {}

  /** Makes the mirror if need be, and fetches those of the commits that it lacks. */
  async ensure(commits: (string | null | undefined)[], remote: () => Promise<Remote>): Promise<void> {
    const shas = commits.filter((sha) => typeof sha === "string");
    const bad = shas.find((sha) => !/^[0-9a-f]{40}$/.test(sha));
    if (bad !== undefined) throw new Refused(`"${bad.slice(0, 80)}" is not a commit's full sha.`);
    if (this.known.isStale) this.known = new Known();
    // The time tells `collect` that the mirror is in use.
    await utimes(this.layout.mirror, new Date(), new Date()).catch(
      () => (this.creating ??= this.create().finally(() => (this.creating = null))),
    );
    await this.fetcher.ensure(shas, remote);
  }

  run(args: string[], options: GitOptions = {}): Promise<Buffer> {
    return git(args, this.inMirror(options));
  }

  async line(args: string[], options: GitOptions = {}): Promise<string> {
    return (await this.run(args, options)).toString().trim();
  }

  try(args: string[], options: GitOptions = {}): Promise<GitResult> {
    return tryGit(args, this.inMirror(options));
  }

  /** Kept inside this one, so that it goes when this does and no other repository's agent is shown it. */
  ofSubmodule(url: string): Mirror {
    const name = createHash("sha256").update(url).digest("hex").slice(0, 16);
    return new Mirror({ ...this.layout, mirror: join(this.layout.mirror, "modules", name) }, this.runProgram);
  }

  treeOf(commit: string): Promise<string> {
    return this.known.trees(commit, () => this.line(["rev-parse", `${commit}^{tree}`]));
  }

  /** The tree that results from editing `start` in an index of its own. */
  async editTree(start: string, edit: (options: GitOptions) => Promise<unknown>): Promise<string> {
    const options = { env: { GIT_INDEX_FILE: scratchPath(this.layout) } };
    try {
      await this.run(["read-tree", start], options);
      await edit(options);
      return await this.line(["write-tree"], options);
    } finally {
      await rm(options.env.GIT_INDEX_FILE, { force: true });
    }
  }

  private inMirror(options: GitOptions): GitOptions {
    const { layout, runProgram } = this;
    return { cwd: layout.mirror, runProgram, ...options, env: { GIT_DIR: layout.mirror, ...options.env } };
  }

  /** Made aside and moved into place, since another process may be making it too. */
  private async create(): Promise<void> {
    this.known = new Known();
    await requireRecentGit();
    const draft = scratchPath(this.layout);
    await mkdir(join(draft, "info"), { recursive: true });
    try {
      await git(["init", "--quiet", "--bare", "--template=", draft], { cwd: draft });
      await writeFile(join(draft, "info/attributes"), PLAIN_ATTRIBUTES);
      await mkdir(dirname(this.layout.mirror), { recursive: true });
      await rename(draft, this.layout.mirror);
    } catch (error) {
      await removeAll(draft);
      if (!(await statOf(this.layout.mirror))) throw error;
    }
  }
}

async function requireRecentGit(): Promise<void> {
  const version = (await git(["version"], {})).toString().trim();
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major < 2 || (major === 2 && minor < 38)) {
    throw new Refused(`Checkweigh needs git 2.38 or later, and found ${version}. Install a newer one.`);
  }
}

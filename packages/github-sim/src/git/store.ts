import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Differ } from "./differ";
import { History } from "./history";
import { LfsObjects } from "../lfs/objects";
import { Memo } from "../state/memo";
import {
  formatCommit,
  formatTree,
  parseCommit,
  parseTree,
  type Commit,
  type CommitDraft,
  type TreeEntry,
} from "./objects";
import { gitSync } from "./process";
import { RefFiles } from "./ref-files";

const CONFIG = `[core]
repositoryformatversion = 0
bare = true
[gc]
auto = 0
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
`;

/** A bare repository. Loose objects, which all but imported ones are, are read and written without a process. */
export class GitStore {
  readonly refFiles: RefFiles;
  readonly lfs: LfsObjects;
  readonly history = new History(this);
  readonly differ = new Differ(this, this.history);
  private readonly packed = new Memo<Buffer>();
  private readonly types = new Map<string, string>();
  private readonly commits = new Memo<Commit>();
  private readonly trees = new Memo<TreeEntry[]>();

  constructor(readonly dir: string) {
    this.refFiles = new RefFiles(dir);
    this.lfs = new LfsObjects(dir);
  }

  /** A fork shares its parent's objects, as on GitHub. */
  create(defaultBranch: string, parent?: GitStore): void {
    this.refFiles.reset([], defaultBranch);
    writeFileSync(join(this.dir, "config"), CONFIG);
    if (parent) symlinkSync(relative(this.dir, join(parent.dir, "objects")), join(this.dir, "objects"));
    else mkdirSync(join(this.dir, "objects"), { recursive: true });
  }

  run(args: string[], accepted?: number[]): { status: number; stdout: Buffer } {
    return gitSync(["--git-dir", this.dir, ...args], accepted);
  }

  typeOf(sha: string): string | undefined {
    if (!/^[0-9a-f]{40}$/.test(sha)) return undefined;
    const type =
      this.types.get(sha) ??
      this.readLoose(sha)?.type ??
      String(this.run(["cat-file", "-t", sha], [0, 128]).stdout).trim();
    if (type) this.types.set(sha, type);
    return type || undefined;
  }

  content(sha: string, type = "blob"): Buffer {
    return (
      this.readLoose(sha)?.content ?? this.packed.get(sha, () => this.run(["cat-file", type, sha]).stdout)
    );
  }

  commit(sha: string): Commit {
    return this.commits.get(sha, () => parseCommit(sha, this.content(sha, "commit")));
  }

  tree(sha: string): TreeEntry[] {
    return this.trees.get(sha, () => parseTree(this.content(sha, "tree")));
  }

  /** What an annotated tag points at; any other object is itself. */
  peel(sha: string): string {
    return this.typeOf(sha) === "tag" ? this.peel(this.content(sha, "tag").toString("utf8", 7, 47)) : sha;
  }

  entry(commit: string, path: string): TreeEntry | undefined {
    let entry: TreeEntry | undefined = {
      name: "",
      mode: "040000",
      type: "tree",
      sha: this.commit(commit).tree,
    };
    for (const name of path.split("/").filter(Boolean)) {
      entry = entry?.type === "tree" ? this.tree(entry.sha).find((child) => child.name === name) : undefined;
    }
    return entry;
  }

  readFile(commit: string, path: string): string | null {
    const entry = this.entry(commit, path);
    return entry?.type === "blob" ? legacyHookDecode(this.content(entry.sha), "utf-8") : null;
  }

  writeBlob(content: Buffer | string): string {
    return this.write("blob", Buffer.from(content));
  }

  writeTree(entries: TreeEntry[]): string {
    return this.write("tree", formatTree(entries));
  }

  writeCommit(draft: CommitDraft): string {
    return this.write("commit", formatCommit(draft));
  }

  private write(type: string, content: Buffer): string {
    const raw = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
    const sha = createHash("sha1").update(raw).digest("hex");
    const path = this.pathOf(sha);
    if (existsSync(path)) return sha;
    const draft = join(this.dir, "object.new");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, deflateSync(raw));
    renameSync(draft, path);
    return sha;
  }

  private readLoose(sha: string): { type: string; content: Buffer } | undefined {
    const path = this.pathOf(sha);
    if (!existsSync(path)) return undefined;
    const raw = inflateSync(readFileSync(path));
    return { type: raw.toString("utf8", 0, raw.indexOf(" ")), content: raw.subarray(raw.indexOf(0) + 1) };
  }

  private pathOf(sha: string): string {
    return join(this.dir, "objects", sha.slice(0, 2), sha.slice(2));
  }
}

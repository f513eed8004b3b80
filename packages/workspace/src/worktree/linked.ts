import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { HeldBack, Start } from "@checkweigh/engine";
import { statOf } from "../disk/files";
import { indexInfo, readable, RecordReader } from "../git/records";
import { readObjects, type Attached } from "../lfs/attached";
import { fetchLfsFiles, gatherObjects } from "../lfs/checkout";
import { newLfsFiles, type LfsFile } from "../lfs/pointers";
import { lfsFolder } from "../lfs/store";
import { parentsOf } from "../mirror/trees";
import type { Source } from "../sources/sources";
import { checkOutSubmodules } from "../submodules/checkout";
import { gitlinksIn } from "../submodules/declared";
import { movedGitlinks, unpublishedGitlinks } from "../submodules/moved";
import { AgentGit } from "./agent-git";
import type { WorktreeFiles } from "./files";

/** What a worktree's tree only points to: the contents of Git LFS files, and submodules. */
export class Linked {
  readonly unfetched: string[] = [];
  private submodules = new Map<string, Source>();
  /** The commits that are on the forge, with all that they point to. */
  private readonly published: string[];
  private readonly marker: string;

  constructor(
    private readonly files: WorktreeFiles,
    private readonly source: () => Promise<Source>,
    private readonly start: Start,
    private readonly checkedOut: string,
  ) {
    this.published = [...parentsOf(start), ...(start.origin ? [start.origin.defaultBranch.sha] : [])];
    this.marker = join(files.gitFolder, "has-pointers");
  }

  get readPaths(): string[] {
    const mirrors = [...this.submodules.values()].map(({ mirror }) => mirror.layout.mirror);
    return [lfsFolder(this.files.mirror.layout), ...new Set(mirrors)];
  }

  /** Call before the files are written. */
  async fetch(): Promise<void> {
    const { mirror, index } = this.files;
    await mkdir(lfsFolder(mirror.layout), { recursive: true });
    this.unfetched.push(...(await fetchLfsFiles(mirror, this.source, [this.checkedOut, ...this.published])));
    // Git would keep the pointers that the last checkout left. With no index, it writes every file again.
    if (await statOf(this.marker)) for (const file of [index, this.marker]) await rm(file, { force: true });
  }

  /** Call once the worktree has its files and a new `.git`. */
  async checkOut(): Promise<void> {
    const { mirror, path } = this.files;
    if (this.unfetched.length > 0) await writeFile(this.marker, "");
    if ((await gitlinksIn(mirror, this.checkedOut)).size === 0) return;
    const place = { path, gitDir: join(path, ".git") };
    const { sources, unfetched } = await checkOutSubmodules(await this.source(), this.checkedOut, place);
    this.submodules = sources;
    this.unfetched.push(...unfetched);
  }

  /** The tree without what points nowhere, and the objects that must go with it. `known` was found in the sandbox. */
  async take(
    captured: string,
    known: HeldBack[],
  ): Promise<{ tree: string; objects: Attached[]; heldBack: HeldBack[] }> {
    const { mirror } = this.files;
    const added = await newLfsFiles(mirror, captured, parentsOf(this.start));
    const lost = await gatherObjects(mirror, this.source, added, (file) => this.copiesOf(file));
    const gitlinks = await unpublishedGitlinks(
      mirror,
      captured,
      [this.checkedOut, ...this.published],
      this.submodules,
    );
    const heldBack: HeldBack[] = [
      ...known,
      ...gitlinks.filter(({ path }) => !known.some((one) => one.path === path)),
      ...lost.map(({ path }) => ({ kind: "missingObject", path }) as const),
    ];
    const tree = await this.without(captured, new Set(heldBack.map(({ path }) => path)));
    // A held-back path returns to its checked-out version, which may be an earlier run's unpushed LFS file.
    const kept = tree === captured ? added : await newLfsFiles(mirror, tree, parentsOf(this.start));
    return { tree, objects: await readObjects(mirror.layout, kept), heldBack };
  }

  /** For when `checkOut` was another process's, so that the submodules' upstreams are not known. */
  async movedSubmodules(tree: string): Promise<HeldBack[]> {
    const moved = await movedGitlinks(this.files.mirror, tree, [this.checkedOut, ...this.published]);
    return moved.map(([path]) => ({ kind: "unpublishedCommit", path }));
  }

  private async copiesOf({ oid, path, size }: LfsFile): Promise<string[]> {
    const name = `lfs/objects/${oid.slice(0, 2)}/${oid.slice(2, 4)}/${oid}`;
    const stored = await new AgentGit(this.files).plainFile(name, size);
    const onDisk = join(this.files.path, path);
    return [...(stored ? [stored] : []), ...((await statOf(onDisk))?.isFile() ? [onDisk] : [])];
  }

  /** Those paths go back to what was checked out. */
  private async without(tree: string, paths: Set<string>): Promise<string> {
    if (paths.size === 0) return tree;
    const { mirror } = this.files;
    const args = ["diff-tree", "-r", "-z", "--ignore-submodules=none", tree, this.checkedOut];
    const back = new RecordReader(await mirror.run(args)).changes();
    const input = indexInfo(back.filter(({ path }) => paths.has(readable(path))));
    return mirror.editTree(tree, (index) =>
      mirror.run(["update-index", "-z", "--index-info"], { ...index, input }),
    );
  }
}

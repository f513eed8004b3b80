import { writeFile } from "node:fs/promises";
import { Refused, type SetUpChanges } from "@checkweigh/engine";
import { scratchPath } from "../disk/layout";
import {
  ABSENT,
  GITLINK,
  indexInfo,
  readable,
  RecordReader,
  recordsOf,
  type RawChange,
  type RawPath,
} from "../git/records";
import { addAll, type Added } from "./add-all";
import { AgentGit, copyIndex } from "./agent-git";
import type { WorktreeFiles } from "./files";

interface Reading extends Added {
  changes: RawChange[];
}

/** Tells the change in a worktree from its scratch: what only set-up did, and nested repositories that are no submodules. */
export class Change {
  private readonly agent: AgentGit;
  private bySetUp = new Map<RawPath, RawChange>();
  /** The lines that hide set-up's files from the agent's git, so that it stages one only on purpose. */
  private hiding = "";
  private hidden = new Set<RawPath>();
  private last: { index: string; leftOut: Set<RawPath> } | null = null;
  private staysOut: Set<RawPath> | null = null;

  constructor(
    private readonly files: WorktreeFiles,
    private readonly checkedOut: string,
  ) {
    this.agent = new AgentGit(files);
  }

  async settle(): Promise<SetUpChanges> {
    const exclude = await this.exclude();
    const { changes, staged } = await this.read(exclude, false);
    this.bySetUp = new Map(changes.map((change) => [change.path, change]));
    const made = changes.filter(({ status }) => status === "A").map(({ path }) => path);
    if (made.length > 0) await this.hide(exclude, made, new Set(staged));
    const tracked = changes.filter(({ status }) => status !== "A");
    return { tracked: tracked.map(({ path }) => readable(path)), made: made.map(readable) };
  }

  async stage(): Promise<void> {
    if (!this.last) return;
    this.staysOut = this.last.leftOut;
    const copy = scratchPath(this.files.mirror.layout);
    await copyIndex(this.last.index, copy);
    await this.agent.replace("index", copy);
  }

  /** The tree to commit, and the paths in which it differs from the one checked out. */
  async take(fromSetUp: string[]): Promise<{ tree: string; paths: string[] }> {
    const exclude = await this.exclude();
    const reading = await this.read(exclude.replace(this.hiding, ""), true);
    const forced = new Set(exclude.includes(this.hiding) ? reading.staged : []);
    const wanted = new Set(fromSetUp);
    const isSetUps = ({ path, mode, sha }: RawChange): boolean => {
      if (this.staysOut) return this.staysOut.has(path);
      const left = this.bySetUp.get(path);
      if (left?.mode !== mode || left.sha !== sha || wanted.has(readable(path))) return false;
      return !(this.hidden.has(path) && forced.has(path));
    };
    const leftOut = new Set(reading.changes.filter(isSetUps).map(({ path }) => path));
    this.last = { index: reading.index, leftOut };

    const kept = await this.withoutNestedRepositories(
      reading.changes.filter(({ path }) => !leftOut.has(path)),
      reading.tree,
    );
    const paths = kept.map(({ path }) => readable(path));
    const isWhole =
      kept.length === reading.changes.length && kept.every((change, at) => change === reading.changes[at]);
    if (isWhole) return { tree: reading.tree, paths };
    const { mirror } = this.files;
    const tree = await mirror.editTree(this.checkedOut, (index) =>
      mirror.run(["update-index", "-z", "--index-info"], { ...index, input: indexInfo(kept) }),
    );
    return { tree, paths };
  }

  private async exclude(): Promise<string> {
    if (!(await this.files.isFolder()))
      throw new Refused("The worktree was removed or replaced during the run.");
    return this.agent.text("info/exclude");
  }

  private async read(exclude: string, limitSize: boolean): Promise<Reading> {
    const added = await addAll(this.files, this.checkedOut, { exclude, limitSize });
    if (added.tree === this.checkedOut) return { ...added, changes: [] };
    const args = ["diff-tree", "-r", "-z", "--ignore-submodules=none", this.checkedOut, added.tree];
    return { ...added, changes: new RecordReader(await this.files.mirror.run(args)).changes() };
  }

  private async hide(exclude: string, made: RawPath[], staged: Set<RawPath>): Promise<void> {
    const untracked = ["ls-files", "-z", "--others", "--exclude-standard"];
    // A whole folder takes one line, since git tries every line on every file.
    const patterns = recordsOf(await this.files.git([...untracked, "--directory", "--no-empty-directory"]))
      .filter((path) => !path.includes("\n"))
      .map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}\n`);
    this.hiding = `\n# Made by set-up. Use git add -f to commit one as it is.\n${patterns.join("")}`;
    const draft = scratchPath(this.files.mirror.layout);
    await writeFile(draft, exclude + this.hiding, "latin1");
    // A `.gitignore` outranks these lines, and may show a file again.
    const shown = new Set(recordsOf(await this.files.git([...untracked, `--exclude-from=${draft}`])));
    this.hidden = new Set(made.filter((path) => !shown.has(path) && !staged.has(path)));
    await this.agent.replace("info/exclude", draft);
  }

  /** `git add -A` stages any nested repository as it would a submodule. A file whose place one took is just deleted. */
  private async withoutNestedRepositories(changes: RawChange[], tree: string): Promise<RawChange[]> {
    const isNew = ({ mode, oldMode }: RawChange): boolean => mode === GITLINK && oldMode !== GITLINK;
    if (!changes.some(isNew)) return changes;
    const args = [
      "config",
      "-z",
      "--no-includes",
      "--blob",
      `${tree}:.gitmodules`,
      "--get-regexp",
      "^submodule\\..*\\.path$",
    ];
    const { stdout } = await this.files.mirror.try(args);
    const submodules = new Set(recordsOf(stdout).map((record) => record.slice(record.indexOf("\n") + 1)));
    return changes.flatMap((change) => {
      if (!isNew(change) || submodules.has(change.path)) return [change];
      return change.oldMode === ABSENT ? [] : [{ ...change, mode: ABSENT }];
    });
  }
}

import { writeFile } from "node:fs/promises";
import { Refused, type Capture, type SetUpChanges } from "@checkweigh/engine";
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
import { addAll, type Added, type AddOptions } from "./add-all";
import { AgentGit, copyIndex } from "./agent-git";
import type { WorktreeFiles } from "./files";
import { ignoredFilesOfSetUp, scratchTest } from "./ignored-by-set-up";
import type { SetUpMemory } from "./memento";

interface Reading extends Added {
  changes: RawChange[];
}

/** Tells the change in a worktree from its scratch: what only set-up did, and nested repositories that are no submodules. */
export class Change {
  private readonly agent: AgentGit;
  private bySetUp = new Map<RawPath, Pick<RawChange, "path" | "mode" | "sha">>();
  /** The lines that hide set-up's files from the agent's git, so that it stages one only on purpose. */
  private hiding = "";
  private hidden = new Set<RawPath>();
  private ignored: SetUpMemory["ignored"] = null;
  private last: { index: string; setUps: Set<RawPath> } | null = null;
  private staysOut: Set<RawPath> | null = null;

  constructor(
    private readonly files: WorktreeFiles,
    private readonly checkedOut: string,
    memory?: SetUpMemory,
  ) {
    this.agent = new AgentGit(files);
    if (!memory) return;
    this.bySetUp = new Map(memory.changes.map((change) => [change.path, change]));
    this.hiding = memory.hiding;
    this.hidden = new Set(memory.hidden);
    this.ignored = memory.ignored;
    this.staysOut = memory.staysOut && new Set(memory.staysOut);
  }

  get memory(): SetUpMemory {
    return {
      changes: [...this.bySetUp.values()].map(({ path, mode, sha }) => ({ path, mode, sha })),
      hiding: this.hiding,
      hidden: [...this.hidden],
      ignored: this.ignored,
      staysOut: this.staysOut && [...this.staysOut],
    };
  }

  async settle(): Promise<SetUpChanges> {
    const exclude = await this.exclude();
    const { changes, staged } = await this.read({ exclude, limitSize: false });
    this.ignored = await ignoredFilesOfSetUp(this.files);
    this.bySetUp = new Map(changes.map((change) => [change.path, change]));
    const made = changes.filter(({ status }) => status === "A").map(({ path }) => path);
    if (made.length > 0) await this.hide(exclude, made, new Set(staged));
    const tracked = changes.filter(({ status }) => status !== "A");
    return { tracked: tracked.map(({ path }) => readable(path)), made: made.map(readable) };
  }

  async stage(): Promise<void> {
    if (!this.last) return;
    this.staysOut = this.last.setUps;
    const copy = scratchPath(this.files.mirror.layout);
    await copyIndex(this.last.index, copy);
    await this.agent.replace("index", copy);
  }

  /** The tree to commit, and the paths in which it differs from the one checked out. */
  async take(fromSetUp: string[]): Promise<{ tree: string; paths: string[]; leftOut: Capture["leftOut"] }> {
    const exclude = await this.exclude();
    const reading = await this.read({
      exclude: exclude.replace(this.hiding, ""),
      limitSize: true,
      isScratch: this.ignored ? scratchTest(this.files, this.ignored) : undefined,
    });
    const forced = new Set(exclude.includes(this.hiding) ? reading.staged : []);
    const wanted = new Set(fromSetUp);
    const isSetUps = ({ path, mode, sha }: RawChange): boolean => {
      if (this.staysOut) return this.staysOut.has(path);
      const left = this.bySetUp.get(path);
      if (left?.mode !== mode || left.sha !== sha || wanted.has(readable(path))) return false;
      return !(this.hidden.has(path) && forced.has(path));
    };
    const setUps = new Set(reading.changes.filter(isSetUps).map(({ path }) => path));
    this.last = { index: reading.index, setUps };

    const own = reading.changes.filter(({ path }) => !setUps.has(path));
    const nested = await this.nestedRepositories(own, reading.tree);
    // A file whose place a nested repository took is just deleted.
    const kept = own.flatMap((change) => {
      if (!nested.has(change.path)) return [change];
      return change.oldMode === ABSENT ? [] : [{ ...change, mode: ABSENT }];
    });
    const { mirror } = this.files;
    const tree =
      setUps.size + nested.size === 0
        ? reading.tree
        : await mirror.editTree(this.checkedOut, (index) =>
            mirror.run(["update-index", "-z", "--index-info"], { ...index, input: indexInfo(kept) }),
          );
    const repositories = [...reading.nested, ...nested].map(readable);
    return {
      tree,
      paths: kept.map(({ path }) => readable(path)),
      leftOut: { repositories, refusals: reading.refusals },
    };
  }

  private async exclude(): Promise<string> {
    if (!(await this.files.isFolder()))
      throw new Refused("The worktree was removed or replaced during the run.");
    return this.agent.text("info/exclude");
  }

  private async read(options: AddOptions): Promise<Reading> {
    const added = await addAll(this.files, this.checkedOut, options);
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

  /** `git add -A` stages any nested repository as it would a submodule. These are the ones that `.gitmodules` does not list. */
  private async nestedRepositories(changes: RawChange[], tree: string): Promise<Set<RawPath>> {
    const added = changes.filter(({ mode, oldMode }) => mode === GITLINK && oldMode !== GITLINK);
    if (added.length === 0) return new Set();
    const config = ["config", "-z", "--no-includes", "--blob", `${tree}:.gitmodules`];
    const { stdout } = await this.files.mirror.try([...config, "--get-regexp", "^submodule\\..*\\.path$"]);
    const submodules = new Set(recordsOf(stdout).map((record) => record.slice(record.indexOf("\n") + 1)));
    return new Set(added.map(({ path }) => path).filter((path) => !submodules.has(path)));
  }
}

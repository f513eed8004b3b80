import type { Start } from "@checkweigh/engine";
import { readable, recordsOf, type RawPath } from "../git/records";
import { parentsOf } from "../mirror/trees";
import { AgentGit } from "./agent-git";
import type { WorktreeFiles } from "./files";

const SHA = /^[0-9a-f]{40}/;
const MOST_REFS = 200;

/** What the agent's git commands did to the history, which a single commit of its files would otherwise lose. */
export class AgentHistory {
  private readonly agent: AgentGit;

  constructor(
    private readonly files: WorktreeFiles,
    private readonly start: Start,
  ) {
    this.agent = new AgentGit(files);
  }

  /** See `Worktree.mergeParent`. If the agent's repository cannot be read, it is the one that was given. */
  async mergeParent(): Promise<string | null> {
    const { base, mergeParent: given } = this.start;
    const newest = await this.builtOn(this.start.origin?.defaultBranch.sha);
    if (!newest) return given;
    // A force-push may have taken the given commit off the default branch, while the agent's work still holds it.
    if (given && (await this.builtOn(given)) === given && !(await this.holds(newest, given))) return given;
    return (await this.holds(base, newest)) ? null : newest;
  }

  /** See `Worktree.undoneBy`. */
  async undoneBy(tree: string): Promise<string[]> {
    const { base, origin } = this.start;
    const newest = await this.builtOn(origin?.defaultBranch.sha);
    const branchPoint = newest && origin && (await this.mergeBase([origin.defaultBranch.sha, base]));
    if (!newest || !branchPoint || (await this.holds(newest, branchPoint))) return [];
    const changed = new Set(await this.pathsBetween(branchPoint, tree));
    return (await this.pathsBetween(newest, branchPoint)).filter((path) => changed.has(path)).map(readable);
  }

  /** See `Worktree.setAside`. */
  async setAside(): Promise<string[]> {
    const { base, origin } = this.start;
    const known = new Set([base, await this.resolve("HEAD"), ...Object.values(origin?.refs ?? {})]);
    const packed = (await this.agent.text("packed-refs")).match(/(?<= )refs\/heads\/.+$/gm) ?? [];
    const names = new Set(["refs/stash", ...packed, ...(await this.looseRefs())]);
    const found = [];
    for (const name of [...names].slice(0, MOST_REFS)) {
      const sha = await this.resolve(name);
      if (sha && !known.has(sha)) found.push(name.replace(/^refs\/(heads\/)?/, ""));
    }
    return found;
  }

  /** The newest commit in the history of `tip` that the agent's next commit would have. Undefined if HEAD is as it was given. */
  private async builtOn(tip: string | undefined): Promise<string | undefined> {
    const [head, merging] = await Promise.all([this.resolve("HEAD"), this.resolve("MERGE_HEAD")]);
    if (!tip || !head || (head === this.start.base && merging === parentsOf(this.start)[1])) return undefined;
    const commits = merging ? [tip, head, merging] : [tip, head];
    const found = await this.agent.withObjects((env) => this.mergeBase(commits, env));
    return found && (await this.holds(tip, found)) ? found : undefined;
  }

  private async pathsBetween(from: string, to: string): Promise<RawPath[]> {
    return recordsOf(await this.files.mirror.run(["diff-tree", "-r", "-z", "--name-only", from, to]));
  }

  private async looseRefs(): Promise<string[]> {
    const paths = ["refs/heads"];
    for (const path of paths) {
      if (paths.length > MOST_REFS) break;
      paths.push(
        ...(await this.agent.namesIn(path, /./)).slice(0, MOST_REFS).map((name) => `${path}/${name}`),
      );
    }
    return paths;
  }

  private async resolve(name: string): Promise<string | undefined> {
    const text = await this.agent.text(name);
    const target = /^ref: (refs\/.+)/.exec(text)?.[1] ?? name;
    const loose = target === name ? text : await this.agent.text(target);
    if (loose) return SHA.exec(loose)?.[0];
    const packed = (await this.agent.text("packed-refs")).split("\n");
    return SHA.exec(packed.find((line) => line.slice(41) === target) ?? "")?.[0];
  }

  private async mergeBase(commits: string[], env: Record<string, string> = {}): Promise<string | undefined> {
    const { stdout } = await this.files.mirror.try(["merge-base", ...commits], { env });
    return SHA.exec(stdout.toString())?.[0];
  }

  /** By the mirror's own objects alone. */
  private async holds(commit: string, ancestor: string): Promise<boolean> {
    if (commit === ancestor) return true;
    return (await this.files.mirror.try(["merge-base", "--is-ancestor", ancestor, commit])).exitCode === 0;
  }
}

import type { Start } from "@checkweigh/engine";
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
    const { base, mergeParent: given, origin } = this.start;
    const [head, merging] = await Promise.all([this.resolve("HEAD"), this.resolve("MERGE_HEAD")]);
    if (!head || !origin || (head === base && merging === parentsOf(this.start)[1])) return given;

    const tips = merging ? [head, merging] : [head];
    const defaultSha = origin.defaultBranch.sha;
    const [newest, ofGiven] = await this.agent.withObjects((env) =>
      Promise.all([defaultSha, given].map((sha) => sha && this.mergeBase([sha, ...tips], env))),
    );
    if (!newest || !(await this.holds(defaultSha, newest))) return given;
    // A force-push may have taken the given commit off the default branch, while the agent's work still holds it.
    if (given && ofGiven === given && !(await this.holds(newest, given))) return given;
    return (await this.holds(base, newest)) ? null : newest;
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

  private async mergeBase(commits: string[], env: Record<string, string>): Promise<string | undefined> {
    const { stdout } = await this.files.mirror.try(["merge-base", ...commits], { env });
    return SHA.exec(stdout.toString())?.[0];
  }

  /** By the mirror's own objects alone. */
  private async holds(commit: string, ancestor: string): Promise<boolean> {
    if (commit === ancestor) return true;
    return (await this.files.mirror.try(["merge-base", "--is-ancestor", ancestor, commit])).exitCode === 0;
  }
}

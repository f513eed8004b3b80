import { z } from "zod";
import { branchPath, type RepoApi } from "../http/repo-api";
import { listOf } from "../http/reply";
import { PullData } from "../http/shapes";

/** How far back closed pull requests are listed: 100 of them, unless the server gives shorter pages. */
const MOST_PAGES = 2;

const Listed = PullData.pick({ number: true, head: true, base: true });
type Listed = z.infer<typeof Listed>;

/** One that was pushed to `refs/for/` has no branch, so it is treated as a fork's is. */
export function isFork({ head, base }: Listed): boolean {
  return head.repo_id !== base.repo_id || head.label === "";
}

/**
 * Finds a branch's pull request. Gitea's list has no filter for that, and its own look-up may give an old closed one
 * over the open one. So the branch of each is remembered, and only new ones are listed.
 */
export class PullIndex {
  /** By number; null for a fork's. */
  private readonly branches = new Map<number, string | null>();
  /** Every pull request up to this number has been listed, unless the index is partial. */
  private newest = 0;
  private isPartial = false;

  constructor(private readonly api: RepoApi) {}

  /** The open one, or else the newest. */
  async pullOf(branch: string, usualBase: string): Promise<PullData | null> {
    await this.update();
    const numbers = [...this.branches].flatMap(([number, name]) => (name === branch ? [number] : []));
    const paths = numbers.sort((a, b) => b - a).map((number) => `/pulls/${number}`);
    if (this.isPartial && paths.length === 0)
      paths.push(`/pulls/${encodeURIComponent(usualBase)}/${branchPath(branch)}`);
    let newest = null;
    for (const path of paths) {
      const pull = await this.api.find(path, PullData);
      if (!pull || isFork(pull) || pull.head.label !== branch) continue;
      if (pull.state === "open") return pull;
      newest ??= pull;
    }
    return newest;
  }

  /** Those that are open into a branch, read afresh. */
  async into(base: string): Promise<Listed[]> {
    // A server that does not know the filter lists all.
    const open = await this.api.list(`/pulls?state=open&base_branch=${encodeURIComponent(base)}`, Listed);
    // One may have been reopened, or had its branch renamed.
    this.keep(open);
    return open.filter((pull) => pull.base.label === base);
  }

  private async update(): Promise<void> {
    const known = this.newest;
    const [latest] = await this.api.get("/pulls?state=all&limit=1&page=1", listOf(Listed));
    if (!latest || latest.number <= known) return;
    const found: Listed[] = [];
    let pages = 0;
    for await (const page of this.api.pages("/pulls?state=all", listOf(Listed))) {
      found.push(...page);
      if (page.some(({ number }) => number <= known)) break;
      if (++pages < MOST_PAGES) continue;
      this.isPartial = true;
      found.push(...(await this.api.list("/pulls?state=open", Listed)));
      break;
    }
    this.keep(found);
    this.newest = Math.max(this.newest, latest.number);
  }

  private keep(pulls: Listed[]): void {
    for (const pull of pulls) this.branches.set(pull.number, isFork(pull) ? null : pull.head.label);
  }
}

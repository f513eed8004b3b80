import type { Commit, Instant } from "@checkweigh/domain";
import { Unavailable } from "@checkweigh/engine";
import { z } from "zod";
import { branchPath, type RepoApi } from "../http/repo-api";
import { listOf, unless } from "../http/reply";
import { Sha, Time } from "../http/shapes";
import { memo } from "./memo";

const Ref = z.object({ ref: z.string(), object: z.object({ sha: Sha }) });
const Refs = z.union([Ref.transform((ref) => [ref]), listOf(Ref)]);

const Logged = z
  .object({
    sha: Sha,
    parents: listOf(z.object({ sha: Sha })),
    // Whoever makes a commit chooses its date, and may choose one that is none.
    commit: z.object({ message: z.string(), committer: z.object({ date: Time.nullable().catch(null) }) }),
  })
  .transform(({ sha, parents, commit }) => ({
    sha,
    parents: parents.map((parent) => parent.sha),
    message: commit.message,
    at: commit.committer.date as Instant | null,
  }));
export type Logged = z.infer<typeof Logged>;

const Entry = z.object({ path: z.string(), mode: z.string(), sha: Sha, size: z.number().default(0) });
export type Entry = z.infer<typeof Entry>;
const Tree = z.object({ sha: Sha, tree: listOf(Entry), total_count: z.number() });
const Blob = z.object({ content: z.base64(), encoding: z.literal("base64") });

/** A repository's refs, and its objects, which are remembered by their shas. */
export class GitObjects {
  private readonly logs = memo<Logged[]>(200);
  private readonly trees = memo<Entry[]>(50);
  private readonly treeIds = memo<string>(2000);
  private readonly blobs = memo<Buffer>(20);

  constructor(private readonly api: RepoApi) {}

  /** The branches whose names begin so, and their heads. Unlike `/branches`, this asks git and not Gitea's database. */
  async heads(prefix: string): Promise<Map<string, string>> {
    const refs = await this.refs(`heads/${prefix}`);
    return new Map(refs.map(({ ref, object }) => [ref.replace("refs/heads/", ""), object.sha]));
  }

  async head(branch: string): Promise<string | null> {
    return (await this.heads(branch)).get(branch) ?? null;
  }

  async pullHead(pull: number): Promise<string | undefined> {
    return (await this.refs(`pull/${pull}/head`))[0]?.object.sha;
  }

  /** A commit and its newest ancestors. */
  log(sha: string, most = 20): Promise<Logged[]> {
    const path = `/commits?sha=${sha}&limit=${most}&stat=false&verification=false&files=false`;
    return this.logs(path, () => this.api.get(path, listOf(Logged)));
  }

  /** Gitea gives a commit's own sha as that of its tree, so git is asked for the real one. */
  async withTree({ sha, parents }: Logged): Promise<Commit> {
    const tree = await this.treeIds(sha, async () => {
      const found = await this.api.get(`/git/trees/${encodeURIComponent(`${sha}^{tree}`)}?per_page=1`, Tree);
      if (found.sha === sha) throw new Unavailable(`Gitea does not name the tree of commit ${sha}.`);
      return found.sha;
    });
    return { sha, tree, parents };
  }

  /** Of a tree, or of a commit's root. */
  entries(sha: string): Promise<Entry[]> {
    return this.trees(sha, async () => {
      const all: Entry[] = [];
      for (let page = 1; ; page++) {
        const { tree, total_count } = await this.api.get(`/git/trees/${sha}?page=${page}`, Tree);
        if (all.push(...tree) >= total_count) return all;
        if (tree.length === 0) throw new Unavailable(`Gitea lists only a part of tree ${sha}.`);
      }
    });
  }

  blob(sha: string): Promise<Buffer> {
    return this.blobs(sha, async () =>
      Buffer.from((await this.api.get(`/git/blobs/${sha}`, Blob)).content, "base64"),
    );
  }

  private async refs(prefix: string): Promise<z.infer<typeof Ref>[]> {
    // An empty repository answers 409.
    return (await unless([409], this.api.find(`/git/refs/${branchPath(prefix)}`, Refs))) ?? [];
  }
}

/** The commits of a log that lie along first parents from its head. */
export function firstParents(log: Logged[]): Logged[] {
  const line = log.slice(0, 1);
  for (const { parents } of line) line.push(...log.filter(({ sha }) => sha === parents[0]));
  return line;
}

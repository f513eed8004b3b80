import type { RecentPull } from "@checkweigh/domain";
import { LRUCache } from "lru-cache";
import type { RepoApi, Summary } from "../http/repo-api";
import { listOf } from "../http/reply";
import { User } from "../http/shapes";
import { GitObjects } from "./git-objects";
import { memo } from "./memo";
import { Mergeability } from "./mergeability";
import { isOrganizations, People } from "./people";
import { PullIndex } from "./pull-index";

/** One repository, and what is remembered of it between readings. */
export class Source {
  readonly git: GitObjects;
  readonly pulls: PullIndex;
  readonly mergeability = new Mergeability();
  /** The comments that have our reaction. Only we can take one back. */
  readonly reacted = new LRUCache<number, true>({ max: 10_000 });
  readonly recentPulls = memo<RecentPull[]>(20);
  readonly mergedPulls = memo<RecentPull>(100);
  private readonly viewers = memo<User>(1);
  private readonly ownerKinds = memo<boolean>(1);

  constructor(
    readonly api: RepoApi,
    private readonly listedWriters: () => string[],
  ) {
    this.git = new GitObjects(api);
    this.pulls = new PullIndex(api);
  }

  /** What every reading starts from. */
  async look(): Promise<Look> {
    const { api } = this;
    const repo = await api.summary();
    const [viewer, assignable, isOrganization] = await Promise.all([
      this.viewers(api.client.token, () => api.client.get("/user", User)),
      api.get("/assignees", listOf(User)),
      this.ownerKinds(String(repo.owner.id), () => isOrganizations(api)),
    ]);
    const listed = isOrganization ? this.listedWriters() : null;
    return { source: this, api, repo, people: new People({ viewer, repo, assignable, listed }) };
  }
}

/** A repository during one reading. */
export interface Look {
  source: Source;
  api: RepoApi;
  repo: Summary;
  people: People;
}

import type { Person } from "@checkweigh/domain";
import { Unavailable } from "@checkweigh/engine";
import type { RepoApi } from "../http/repo-api";
import type { Authored, RepoData, User } from "../http/shapes";

/** The account under which Gitea Actions writes. Gitea marks no other as a bot's. */
const ACTIONS_ID = -2;

const NOBODY: Person = { login: "ghost", canWrite: false, isBot: false, isViewer: false };

interface Access {
  viewer: User;
  repo: RepoData;
  /** In a user's repository, exactly those who may push. In an organization's, its teams' readers too. */
  assignable: User[];
  /** The writers that Settings lists; null in a user's repository. */
  listed: string[] | null;
}

/** Who is who in one reading. */
export class People {
  constructor(private readonly access: Access) {}

  /** How many others could review a pull request of ours, at most. */
  get others(): number {
    return this.access.assignable.filter((user) => !this.isViewer(user)).length;
  }

  get areListed(): boolean {
    return this.access.listed !== null;
  }

  isViewer(user: User | null | undefined): boolean {
    return user?.id === this.access.viewer.id;
  }

  of(user: User | null | undefined): Person {
    if (user?.id === ACTIONS_ID) return { ...NOBODY, login: user.login, isBot: true };
    if (!user || user.id <= 0) return NOBODY;
    const [accountId, isViewer] = [String(user.id), this.isViewer(user)];
    const canWrite = isViewer ? this.access.repo.permissions.push : this.isWriter(user);
    return { login: user.login, accountId, canWrite, isBot: false, isViewer };
  }

  /** The author of a migrated text has no account here, whoever has that login. */
  authorOf({ user, original_author }: Authored): Person {
    return original_author ? NOBODY : this.of(user);
  }

  /**
   * Gitea does not say who edited a comment. In a user's repository only its author and the writers can. In an
   * organization's so can a team that may only manage issues.
   */
  get mayStrangersEdit(): boolean {
    return this.access.listed !== null;
  }

  private isWriter({ id, login }: User): boolean {
    const { assignable, listed } = this.access;
    return assignable.some((user) => user.id === id) && (listed?.some((name) => isSame(name, login)) ?? true);
  }
}

/** Gitea's logins ignore letter case, and so do Checkweigh's labels. */
export function isSame(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** Asking about the owner itself takes a scope that a writer's token lacks, but only a user's repository has no teams. */
export async function isOrganizations(api: RepoApi): Promise<boolean> {
  const { status, call } = await api.client.send("GET", `/repos/${api.name}/teams`);
  if (status === 405) return false;
  if (status === 200 || status === 403) return true;
  throw new Unavailable(`Gitea answered ${status} to ${call}, so it is not known who may write there.`);
}

import { createGitea } from "@checkweigh/gitea";
import { afterAll, beforeAll } from "vitest";
import {
  startGitea,
  withoutGitea,
  type GiteaUser,
  type NewRepository,
  type RealGitea,
} from "../gitea/server";

const LOGINS = ["writer", "reviewer", "stranger", "operator"] as const;
type Login = (typeof LOGINS)[number];

/** For `vi.waitFor`: Gitea does much in the background. */
export const PATIENTLY = { timeout: 100_000, interval: 300 };

/** Cases that run at once share the server, so each takes about as long as all. */
export const SLOW = { timeout: 300_000 };

export const ANY_BRANCH = { branch: null, projects: false };

/** One Gitea for a file's tests. The adapter is `operator`, with a token that is only a writer's. */
export function useGitea(options?: Parameters<typeof startGitea>[0]) {
  const site = {
    gitea: undefined as RealGitea,
    users: {} as Record<Login, GiteaUser>,
    token: "",
    connect: (writers: string[] = [], token = site.token) =>
      createGitea({ url: site.gitea.url, token: () => token, writers: () => writers }),
    addRepository,
  };
  let repositories = 0;

  if (withoutGitea) console.warn(`Skipped: ${withoutGitea}`);
  else
    beforeAll(async () => {
      site.gitea = await startGitea(options);
      for (const login of LOGINS) site.users[login] = await site.gitea.addUser(login);
      site.token = await site.gitea.addToken("operator");
      await site.gitea.addOrganization("acme", {
        write: ["writer", "reviewer", "operator"],
        read: ["stranger"],
      });
    });
  afterAll(() => site.gitea?.close());

  /** It is `writer`'s or `acme`'s, with the same people in both. */
  async function addRepository({ owner = "writer", ...fields }: NewRepository & { owner?: string } = {}) {
    const { gitea, users } = site;
    const name = `${owner}/shop${++repositories}`;
    const access = owner === "writer" && { writers: ["reviewer", "operator"], readers: ["stranger"] };
    await gitea.addRepository(name, { ...access, ...fields });
    const repo = site.connect().repo(name);
    const as = (who: Login | "admin", method: string, path: string, body?: object) =>
      (users[who] ?? gitea.admin).api(method, `/repos/${name}${path}`, body);
    const push = (branch: string, files: Record<string, string | null>) =>
      gitea.commit(users.writer, name, branch, files);
    return {
      ...{ name, repo, as, push },
      file: async (who: Login = "writer", body = "Text"): Promise<number> =>
        (await as(who, "POST", "/issues", { title: "Fix it", body })).number,
      issue: async (number: number) => (await repo.readIssue(number, ANY_BRANCH)).issue,
      pull: async (number: number) => (await repo.readPull(number)).pull,
      async propose(head: string, files = { [`${head}.txt`]: "new\n" }, base = "main") {
        const sha = await push(head, files);
        return { sha, number: await repo.openPull({ head, base, title: "Fix", body: "", draft: false }) };
      },
      async attach(issue: number, content: Uint8Array): Promise<string> {
        const form = new FormData();
        form.set("attachment", new Blob([content]), "picture.png");
        return (await as("writer", "POST", `/issues/${issue}/assets`, form)).browser_download_url;
      },
    };
  }
  return site;
}

/** Gitea's times are whole seconds, so only what happens after this is later than what came before. */
export async function nextSecond(): Promise<void> {
  const second = () => Math.floor(Date.now() / 1000);
  const now = second();
  while (second() === now) await new Promise((resolve) => setTimeout(resolve, 20));
}

export async function times<T>(count: number, make: (index: number) => Promise<T>): Promise<T[]> {
  const made = [];
  for (let index = 0; index < count; index++) made.push(await make(index));
  return made;
}

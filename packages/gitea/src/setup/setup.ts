import { Refused, type Credential, type ForgeSetup, type ReachableRepo } from "@checkweigh/engine";
import { z } from "zod";
import { accepted, Client, isRedirect } from "../http/client";
import { complaintOf, jsonOf, listOf } from "../http/reply";
import { RepoApi } from "../http/repo-api";
import { isOrganizations } from "../reads/people";

const MAX_REPOS = 1000;

const Named = z.object({ name: z.string() });

const Repo = z.object({
  full_name: z.string(),
  archived: z.boolean(),
  mirror: z.boolean(),
  has_issues: z.boolean(),
  has_pull_requests: z.boolean(),
  external_tracker: z.object({}).nullish(),
  permissions: z.object({ push: z.boolean() }),
});

export interface GiteaSetup extends ForgeSetup {
  /** Null if the token sees none of that name. */
  repository(credential: Credential, name: string): Promise<ReachableRepo | null>;
  /** Whether an organization owns it, so that only listed writers count there. */
  needsWriters(credential: Credential, repo: string): Promise<boolean>;
}

export function createGiteaSetup(url: string): GiteaSetup {
  function as(credential: Credential): Client {
    if (credential.kind !== "token") return noApps();
    if (/^[!-~]+$/.test(credential.token)) return new Client(url, () => credential.token);
    throw new Refused("The token holds a space or a character that no token has. Copy it again.");
  }

  return {
    webUrl: url,
    appForm: noApps,
    createApp: async () => noApps(),

    async account(credential) {
      const client = as(credential);
      // Gitea checks a token's scopes before anything else, and names the one that is missing.
      const [user, ...others] = await Promise.all([
        client.send("GET", "/user"),
        client.send("GET", "/repos/search?limit=1"),
        client.send("GET", "/repos/issues/search?limit=1"),
      ]);
      if (user.status === 404)
        throw new Refused(
          `${url} has no Gitea API. Give the server's root, such as https://git.example.com.`,
        );
      const denied = [user, ...others].find(({ status }) => status === 403);
      if (denied)
        throw new Refused(
          `Gitea refused the token: ${complaintOf(denied)}. It needs the scopes write:repository, write:issue and read:user.`,
        );
      return { login: jsonOf(accepted(user), z.object({ login: z.string() })).login, installUrl: null };
    },

    async repositories(credential) {
      const client = as(credential);
      const repos: ReachableRepo[] = [];
      for await (const page of client.pages("/user/repos", listOf(Repo))) {
        repos.push(...page.map(reachable));
        if (repos.length >= MAX_REPOS) break;
      }
      return repos.slice(0, MAX_REPOS);
    },

    async repository(credential, name) {
      const reply = await as(credential).send("GET", `/repos/${name}`);
      // A renamed one answers with a redirect, which the worker follows.
      if (isRedirect(reply)) return { name, obstacle: null };
      return reply.status === 404 ? null : reachable(jsonOf(accepted(reply), Repo));
    },

    needsWriters: async (credential, repo) => isOrganizations(new RepoApi(as(credential), repo)),

    async ensureLabels(credential, repo, labels) {
      const client = as(credential);
      const path = `/repos/${repo}/labels`;
      // Gitea would make a second label of the same name.
      const taken = new Set((await client.list(path, Named)).map(({ name }) => name.toLowerCase()));
      for (const label of labels.filter(({ name }) => !taken.has(name.toLowerCase())))
        await client.write("POST", path, { ...label, color: `#${label.color}` }, Named);
    },
  };
}

function noApps(): never {
  throw new Refused("Gitea has no Apps. Connect it with a token.");
}

function reachable(repo: z.infer<typeof Repo>): ReachableRepo {
  const obstacles = [
    repo.archived && "Archived",
    repo.mirror && "A mirror",
    (!repo.has_issues || repo.external_tracker) && "Issues are off",
    !repo.has_pull_requests && "Pull requests are off",
    !repo.permissions.push && "No write access",
  ];
  return { name: repo.full_name, obstacle: obstacles.find((one) => typeof one === "string") ?? null };
}

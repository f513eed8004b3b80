import type { Credential, GitHubSetup, ReachableRepo } from "@checkweigh/engine";
import { App } from "@octokit/app";
import { createAuth } from "../http/auth";
import { unpaced } from "../http/pacer";
import { unless } from "../http/refusal";
import { RepoClient } from "../http/repo-client";
import { Transport } from "../http/transport";
import { Asker } from "./ask";
import { appForm } from "./manifest";
import { webUrlOf } from "./web-url";

const MAX_REPOS = 1000;

interface Repo {
  full_name: string;
  archived: boolean;
  has_issues: boolean;
  permissions?: { push: boolean };
}

interface Conversion {
  id: number;
  pem: string;
  webhook_secret: string | null;
  client_id: string;
  client_secret: string;
}

export function createGitHubSetup(apiUrl: string): GitHubSetup {
  const webUrl = webUrlOf(apiUrl);

  async function as(credential: Credential): Promise<Asker> {
    if (credential.kind === "token") {
      const explain = (why: string): string =>
        `GitHub refused the token: ${why}. Check for a typo or an expiry.`;
      return new Asker(apiUrl, credential.token.trim(), explain);
    }
    const { octokit } = new App({ appId: credential.id, privateKey: credential.privateKey });
    return asApp(((await octokit.auth({ type: "app" })) as { token: string }).token);
  }

  function asApp(token: string): Asker {
    return new Asker(apiUrl, token, (why) => `GitHub refused the App: ${why}. Check that it still exists.`);
  }

  async function installedOn(app: Asker): Promise<Repo[]> {
    const pages = await app.pages<{ id: number; suspended_at: string | null }[]>(
      "/app/installations?per_page=100",
    );
    const repos: Repo[] = [];
    for (const { id } of pages.flat().filter(({ suspended_at }) => !suspended_at)) {
      if (repos.length >= MAX_REPOS) break;
      const { token } = await app.one<{ token: string }>("POST", `/app/installations/${id}/access_tokens`);
      const lists = await asApp(token).pages<{ repositories: Repo[] }>(
        "/installation/repositories?per_page=100",
      );
      // An installation's token shows every permission as false.
      repos.push(
        ...lists.flatMap((list) => list.repositories).map((repo) => ({ ...repo, permissions: undefined })),
      );
    }
    return repos;
  }

  return {
    webUrl,
    appForm: (request) => appForm(webUrl, request),

    async createApp(code) {
      const explain = (why: string): string =>
        `GitHub did not hand over the App: ${why}. Its code works once, within an hour. Create the App again.`;
      const path = `/app-manifests/${encodeURIComponent(code)}/conversions`;
      const app = await new Asker(apiUrl, "", explain).one<Conversion>("POST", path);
      return {
        id: String(app.id),
        privateKey: app.pem,
        webhookSecret: app.webhook_secret,
        client: { id: app.client_id, secret: app.client_secret },
      };
    },

    async account(credential) {
      const asker = await as(credential);
      if (credential.kind === "token")
        return { login: (await asker.one<{ login: string }>("GET", "/user")).login, installUrl: null };
      const { slug, html_url } = await asker.one<{ slug: string; html_url: string }>("GET", "/app");
      return { login: `${slug}[bot]`, installUrl: `${html_url}/installations/new` };
    },

    async repositories(credential) {
      const asker = await as(credential);
      const repos =
        credential.kind === "app"
          ? await installedOn(asker)
          : (await asker.pages<Repo[]>("/user/repos?per_page=100&sort=pushed")).flat();
      return repos.slice(0, MAX_REPOS).map(reachable);
    },

    async ensureLabels(credential, repo, labels) {
      const transport = new Transport(apiUrl);
      const rest = new RepoClient(repo, transport, createAuth(credential, transport)(repo), unpaced);
      for (const label of labels) await unless([422], rest.write("POST", "/labels", label));
    },
  };
}

function reachable({ full_name: name, archived, has_issues, permissions }: Repo): ReachableRepo {
  if (archived) return { name, obstacle: "Archived" };
  if (!has_issues) return { name, obstacle: "Issues are off" };
  return { name, obstacle: permissions?.push === false ? "No write access" : null };
}

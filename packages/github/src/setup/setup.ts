import type { Credential, ForgeSetup, ReachableRepo } from "@checkweigh/engine";
import { App } from "@octokit/app";
import { z } from "zod";
import { createAuth } from "../http/auth";
import { unpaced } from "../http/pacer";
import { unless } from "../http/refusal";
import { RepoClient } from "../http/repo-client";
import { Transport } from "../http/transport";
import { Asker } from "./ask";
import { appForm } from "./manifest";
import { webUrlOf } from "./web-url";

const MAX_REPOS = 1000;

const Repo = z.object({
  full_name: z.string(),
  archived: z.boolean(),
  has_issues: z.boolean(),
  permissions: z.object({ push: z.boolean() }).optional(),
});
type Repo = z.infer<typeof Repo>;

const Conversion = z.object({
  id: z.number(),
  pem: z.string(),
  webhook_secret: z.string().nullable(),
  client_id: z.string(),
  client_secret: z.string(),
});

const Installations = z.array(z.object({ id: z.number(), suspended_at: z.string().nullish() }));

export function createGitHubSetup(apiUrl: string): ForgeSetup {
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
    const pages = await app.pages("/app/installations?per_page=100", Installations);
    const repos: Repo[] = [];
    for (const { id } of pages.flat().filter(({ suspended_at }) => !suspended_at)) {
      if (repos.length >= MAX_REPOS) break;
      const { token } = await app.one(
        "POST",
        `/app/installations/${id}/access_tokens`,
        z.object({ token: z.string() }),
      );
      const lists = await asApp(token).pages(
        "/installation/repositories?per_page=100",
        z.object({ repositories: z.array(Repo) }),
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
      const app = await new Asker(apiUrl, "", explain).one("POST", path, Conversion);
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
        return {
          login: (await asker.one("GET", "/user", z.object({ login: z.string() }))).login,
          installUrl: null,
        };
      const { slug, html_url } = await asker.one(
        "GET",
        "/app",
        z.object({ slug: z.string(), html_url: z.string() }),
      );
      return { login: `${slug}[bot]`, installUrl: `${html_url}/installations/new` };
    },

    async repositories(credential) {
      const asker = await as(credential);
      const repos =
        credential.kind === "app"
          ? await installedOn(asker)
          : (await asker.pages("/user/repos?per_page=100&sort=pushed", z.array(Repo))).flat();
      return repos.slice(0, MAX_REPOS).map(reachable);
    },

    async ensureLabels(credential, repo, labels) {
      const transport = new Transport(apiUrl);
      const rest = new RepoClient(repo, transport, createAuth(credential, transport)(repo), unpaced);
      for (const label of labels)
        await unless([422], rest.write("POST", "/labels", label, z.object({ name: z.string() })));
    },
  };
}

function reachable({ full_name: name, archived, has_issues, permissions }: Repo): ReachableRepo {
  if (archived) return { name, obstacle: "Archived" };
  if (!has_issues) return { name, obstacle: "Issues are off" };
  return { name, obstacle: permissions?.push === false ? "No write access" : null };
}

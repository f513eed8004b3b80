import type { Credential, Settings } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { bearerOf, checkGitHub } from "../stack/check-github";
import { broken, examine, ok, type Finding, type Verdict } from "./finding";
import { judgePolicy } from "./policy";

type GitHubSettings = Pick<Settings, "GITHUB_API_URL"> & { credential: Credential };

interface Installation {
  id: number;
  permissions: Record<string, string>;
}

const WRITTEN = ["contents", "issues", "pull_requests"];

/** The credential, and then each repository and its policy. What rests on something broken is left out. */
export async function examineGitHub(settings: GitHubSettings, repos: string[]): Promise<Finding[]> {
  const credential = await examine("GitHub", async () => {
    await checkGitHub({ ...settings, CHECKWEIGH_REPOS: [] });
    return ok(
      `${settings.GITHUB_API_URL} accepts the ${settings.credential.kind === "app" ? "App's key" : "token"}.`,
    );
  });
  const findings = [credential];
  for (const repo of credential.status === "ok" ? repos : []) {
    const access = await examine(repo, () => checkAccess(settings, repo));
    findings.push(access);
    if (access.status === "ok")
      findings.push(await examine(`${repo} policy`, () => checkPolicy(settings, repo)));
  }
  return findings;
}

async function checkAccess(settings: GitHubSettings, repo: string): Promise<Verdict> {
  await checkGitHub({ ...settings, CHECKWEIGH_REPOS: [repo] });
  if (settings.credential.kind === "token") return checkToken(settings, repo);
  const { permissions } = await installationOn(settings, repo);
  const lacking = WRITTEN.filter((name) => permissions[name] !== "write");
  return lacking.length > 0
    ? broken(
        `The App may not write ${lacking.join(", ")}. Grant that in its settings, and accept it on the installation.`,
      )
    : ok("The App is installed, and may write.");
}

async function checkToken(settings: GitHubSettings, repo: string): Promise<Verdict> {
  const { status } = await call(
    settings,
    `/repos/${repo}/commits/HEAD/check-runs?per_page=1`,
    bearerOf(settings.credential),
  );
  return status === 403
    ? broken(
        "The token cannot read checks, so no merge would be known to have passed. Fine-grained tokens cannot: use a classic one with the repo scope, or a GitHub App.",
      )
    : ok("The token sees it, and its account may push.");
}

async function checkPolicy(settings: GitHubSettings, repo: string): Promise<Verdict> {
  const response = await call(
    settings,
    `/repos/${repo}/contents/.checkweigh.yml`,
    await tokenFor(settings, repo),
  );
  if (response.status === 404) return judgePolicy(null);
  const { content = "" } = await bodyOf<{ content?: string }>(response);
  return judgePolicy(legacyHookDecode(Buffer.from(content, "base64"), "utf-8"));
}

async function installationOn(settings: GitHubSettings, repo: string): Promise<Installation> {
  return bodyOf(await call(settings, `/repos/${repo}/installation`, bearerOf(settings.credential)));
}

async function tokenFor(settings: GitHubSettings, repo: string): Promise<string> {
  const bearer = bearerOf(settings.credential);
  if (settings.credential.kind === "token") return bearer;
  const path = `/app/installations/${(await installationOn(settings, repo)).id}/access_tokens`;
  return (await bodyOf<{ token: string }>(await call(settings, path, bearer, "POST"))).token;
}

function call(
  { GITHUB_API_URL }: GitHubSettings,
  path: string,
  bearer: string,
  method = "GET",
): Promise<Response> {
  return fetchOutbound(GITHUB_API_URL.replace(/\/+$/, "") + path, {
    method,
    headers: {
      authorization: `Bearer ${bearer}`,
      accept: "application/vnd.github+json",
      "user-agent": "checkweigh",
    },
    signal: AbortSignal.timeout(20_000),
  });
}

async function bodyOf<Body>(response: Response): Promise<Body> {
  if (response.ok) return (await response.json()) as Body;
  throw new Error(
    `GitHub answered ${response.status} to ${new URL(response.url).pathname}. Check the credential's permissions and quota.`,
  );
}

import type { Credential, Settings } from "@checkweigh/engine";
import { createGitHub } from "@checkweigh/forges";
import { fetchOutbound } from "@checkweigh/outbound";
import { bearerOf, checkGitHub } from "../stack/check-github";
import { broken, examine, ok, type Finding, type Verdict } from "./finding";
import { judgePolicy } from "./policy";

type GitHubSettings = Pick<Settings, "GITHUB_API_URL"> & { credential: Credential };

interface Installation {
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

/** Read as the worker reads it, so that the two agree. */
async function checkPolicy({ GITHUB_API_URL, credential }: GitHubSettings, repo: string): Promise<Verdict> {
  const forge = createGitHub({ apiUrl: GITHUB_API_URL, credential, pacing: false });
  return judgePolicy((await forge.repo(repo).readRepository()).policyText);
}

async function installationOn(settings: GitHubSettings, repo: string): Promise<Installation> {
  return bodyOf(await call(settings, `/repos/${repo}/installation`, bearerOf(settings.credential)));
}

function call({ GITHUB_API_URL }: GitHubSettings, path: string, bearer: string): Promise<Response> {
  return fetchOutbound(GITHUB_API_URL.replace(/\/+$/, "") + path, {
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

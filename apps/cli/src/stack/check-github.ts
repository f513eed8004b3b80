import { createSign } from "node:crypto";
import type { Credential, Settings } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { UsageError } from "../usage-error";

type GitHubSettings = Pick<Settings, "GITHUB_API_URL" | "CHECKWEIGH_REPOS" | "credential">;

interface Reply {
  status: number;
  body: { message?: string; archived?: boolean; has_issues?: boolean; permissions?: Record<string, unknown> };
}

/** Throws one line if the credential is refused, or cannot work on one of the repositories. Passes if none is set. */
export async function checkGitHub(settings: GitHubSettings): Promise<void> {
  const { GITHUB_API_URL: baseUrl, CHECKWEIGH_REPOS: repos, credential } = settings;
  if (!credential) return;
  const isApp = credential.kind === "app";
  const bearer = bearerOf(credential);

  async function get(path: string): Promise<Reply> {
    const reply = await request(baseUrl, path, bearer);
    if (reply.status !== 401) return reply;
    const what = isApp ? "GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY" : "GITHUB_TOKEN";
    throw new UsageError(
      `${baseUrl} refused ${what} (${reply.body.message ?? 401}). Check for a typo or an expiry.`,
    );
  }

  if (repos.length === 0) await get(isApp ? "/app" : "/rate_limit");
  for (const repo of repos) {
    const problem = problemWith(repo, isApp, await get(`/repos/${repo}${isApp ? "/installation" : ""}`));
    if (problem) throw new UsageError(problem);
  }
}

/** A rate limit or an outage says nothing about the repository, and the worker waits those out. */
function problemWith(repo: string, isApp: boolean, { status, body }: Reply): string | undefined {
  if (status === 404 && isApp)
    return `The GitHub App is not installed on ${repo}. Install it there, or check the name.`;
  if (status === 404)
    return `GitHub has no ${repo} that GITHUB_TOKEN can see. Check the name and the token's access.`;
  if (status === 403 && !/rate limit/i.test(body.message ?? ""))
    return `GitHub refused access to ${repo}: ${body.message}`;
  if (body.archived) return `${repo} is archived. Unarchive it on GitHub.`;
  if (body.has_issues === false) return `${repo} has issues switched off. Switch them on in its settings.`;
  // An installation's token shows every permission as false, reading too.
  if (body.permissions?.pull === true && body.permissions.push === false) {
    return `GITHUB_TOKEN can read ${repo} but not push to it. Use the token of an account with write access.`;
  }
  return undefined;
}

async function request(baseUrl: string, path: string, bearer: string): Promise<Reply> {
  const response = await fetchOutbound(baseUrl.replace(/\/+$/, "") + path, {
    headers: {
      authorization: `Bearer ${bearer}`,
      accept: "application/vnd.github+json",
      "user-agent": "checkweigh",
    },
    signal: AbortSignal.timeout(20_000),
  }).catch((error: Error & { cause?: NodeJS.ErrnoException }) => {
    const why = error.cause?.code ?? error.cause?.message ?? error.message;
    throw new Error(`Cannot reach GitHub at ${baseUrl} (${why}). Check the network and --github-url.`);
  });
  const body = (await response.json().catch(() => undefined)) as Reply["body"] | undefined;
  if (!body && response.status < 500) {
    throw new UsageError(
      `${baseUrl} is not GitHub's REST API. For GitHub Enterprise Server, it ends in /api/v3.`,
    );
  }
  return { status: response.status, body: body ?? {} };
}

export function bearerOf(credential: Credential): string {
  if (credential.kind === "token") {
    if (/^[!-~]+$/.test(credential.token)) return credential.token;
    throw new UsageError("GITHUB_TOKEN holds a space or a character that no token has. Copy it again.");
  }
  const now = Math.floor(Date.now() / 1000);
  const claims = { iss: credential.id, iat: now - 60, exp: now + 300 };
  const unsigned = [{ alg: "RS256", typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  try {
    return `${unsigned}.${createSign("sha256").update(unsigned).sign(credential.privateKey, "base64url")}`;
  } catch {
    throw new UsageError(
      "GITHUB_APP_PRIVATE_KEY is not a private key. Set it to the text of the App's .pem file.",
    );
  }
}

import { MAX_AGENTS, type WriteLimit } from "@checkweigh/domain";
import { z } from "zod";
import { FORGE_NAMES, type ForgeKind } from "../ports/forge-memory";
import { BUILT_IN, Host, McpServerDefinition, RunnerDefinition, RunnerName } from "./definitions";
import { GiteaUrl, Login } from "./gitea";

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("is not valid JSON");
    return z.NEVER;
  }
});
const list = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
const required = z.string({ error: "is not set" });
export const RepoName = z.string().regex(/^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/, "must look like owner/name");

const Environment = z.object({
  DATABASE_URL: required,
  TEMPORAL_ADDRESS: required,
  TEMPORAL_NAMESPACE: z.string().default("default"),
  TEMPORAL_UI_URL: z.url().optional(),
  TEMPORAL_TLS: z.stringbool().optional(),
  TEMPORAL_API_KEY: z.string().optional(),
  /** Paths of PEM files. */
  TEMPORAL_TLS_CA: z.string().optional(),
  TEMPORAL_TLS_CERT: z.string().optional(),
  TEMPORAL_TLS_KEY: z.string().optional(),
  CHECKWEIGH_DATA: required,
  CHECKWEIGH_URL: z.url({ error: "must be the dashboard's URL" }),
  /** Signs sessions and encrypts stored secrets. */
  CHECKWEIGH_SECRET: required.min(32, "must be at least 32 characters"),
  CHECKWEIGH_REPOS: list.pipe(z.array(RepoName)).default([]),
  /** Other repositories that the credential is sent for, when one is a submodule or holds Git LFS objects. */
  CHECKWEIGH_LINKED_REPOS: list.pipe(z.array(RepoName)).default([]),
  /** If unset: as it was, or 3. */
  CHECKWEIGH_AGENTS: z.coerce.number().int().min(0).max(MAX_AGENTS).optional(),
  /** No new work starts while this many finished items wait for a person. */
  CHECKWEIGH_MAX_WAITING: z.coerce.number().int().min(1).default(50),
  /** The most proofs that one worker runs at once. */
  CHECKWEIGH_MAX_PROOFS: z.coerce.number().int().min(1).default(1),
  /** Writes per seconds, shared by all workers. */
  CHECKWEIGH_WRITE_LIMITS: list
    .pipe(z.array(z.string().regex(/^[1-9]\d*\/[1-9]\d*$/, "must look like 80/60,500/3600")))
    .default(["80/60", "500/3600"]),
  CHECKWEIGH_SLACK_URL: z.url({ protocol: /^https?$/ }).optional(),
  CHECKWEIGH_NOTIFY_URL: z.url({ protocol: /^https?$/ }).optional(),
  CHECKWEIGH_NOTIFY_SECRET: z.string().optional(),
  CHECKWEIGH_DIGEST_MINUTES: z.coerce.number().positive().max(10_080).default(60),
  /** Added to the built-in ones. */
  CHECKWEIGH_RUNNERS: json.pipe(z.record(RunnerName, RunnerDefinition)).default({}),
  CHECKWEIGH_RUNNER: RunnerName.default("claude"),
  /** A repository picks among them by name. */
  CHECKWEIGH_MCP_SERVERS: json.pipe(z.record(RunnerName, McpServerDefinition)).default({}),
  CHECKWEIGH_SANDBOX: z.stringbool().default(true),
  /** Seals the sandbox also for a repository whose policy has no `network`. */
  CHECKWEIGH_SEALED: z.stringbool().default(false),
  /** What such a repository is then allowed, as in `network.allow`. */
  CHECKWEIGH_DEFAULT_HOSTS: list.pipe(z.array(Host)).default([]),
  /** Hosts that a sealed program may be allowed although their address is private. */
  CHECKWEIGH_PRIVATE_HOSTS: list.pipe(z.array(Host)).default([]),
  CHECKWEIGH_SIGNING_KEY: z.string().optional(),
  CHECKWEIGH_COMMIT_NAME: z.string().default("Checkweigh"),
  /** If unset, the address of the forge's account. */
  CHECKWEIGH_COMMIT_EMAIL: z.string().optional(),
  CHECKWEIGH_POLL_SECONDS: z.coerce.number().min(0.2).default(15),
  /** How long the forge may take to show a write. */
  CHECKWEIGH_LAG_SECONDS: z.coerce.number().min(0).default(20),
  CHECKWEIGH_PACING: z.stringbool().default(true),
  CHECKWEIGH_HEALTH_PORT: z.coerce.number().int().min(1).max(65535).optional(),
  CHECKWEIGH_DISK_GB: z.coerce.number().positive().default(20),
  CHECKWEIGH_TRANSCRIPT_DAYS: z.coerce.number().positive().default(90),
  /** Shown at the top of every screen. */
  CHECKWEIGH_BANNER: z.string().optional(),
  GITHUB_API_URL: z.url().default("https://api.github.com"),
  GITHUB_TOKEN: z.string().optional(),
  GITHUB_APP_ID: z.string().optional(),
  GITHUB_APP_PRIVATE_KEY: z.string().optional(),
  GITHUB_WEBHOOK_SECRET: z.string().optional(),
  /** An App's or an OAuth app's, for signing people in. */
  GITHUB_CLIENT_ID: z.string().optional(),
  GITHUB_CLIENT_SECRET: z.string().optional(),
  /** Chooses Gitea. Without it the other GITEA_ variables are not used. */
  GITEA_URL: GiteaUrl.optional(),
  GITEA_TOKEN: z.string().trim().optional(),
  GITEA_WEBHOOK_SECRET: z.string().optional(),
  GITEA_CLIENT_ID: z.string().optional(),
  GITEA_CLIENT_SECRET: z.string().optional(),
  /** Who may write in organizations' repositories, which Gitea does not tell. */
  CHECKWEIGH_WRITERS: list.pipe(z.array(Login)).default([]),
});

export type Variables = Record<string, string | undefined>;

export interface OAuthClient {
  id: string;
  secret: string;
}

export type Credential = { kind: "token"; token: string } | { kind: "app"; id: string; privateKey: string };

export type Settings = z.infer<typeof Environment> & {
  forge: ForgeKind;
  /** That forge's. Null until the dashboard's set-up has saved one. */
  credential: Credential | null;
  /** That forge's, for signing people in. */
  oauthClient: OAuthClient | null;
  runners: Record<string, RunnerDefinition>;
  /** Empty when pacing is off. */
  writeLimits: WriteLimit[];
  /** Pacing is on and CHECKWEIGH_WRITE_LIMITS is not set, so the forge's own limits hold in place of `writeLimits`. */
  usesForgeLimits: boolean;
};

/** The settings of the worker and the web app. Throws one line that names the variable at fault. */
export function readSettings(env: Variables): Settings {
  const parsed = Environment.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) {
    throw new Error(
      parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "),
    );
  }
  const builtIn = BUILT_IN.map((kind) => [kind, RunnerDefinition.parse({ kind })] as const);
  const runners = { ...Object.fromEntries(builtIn), ...parsed.data.CHECKWEIGH_RUNNERS };
  if (!Object.hasOwn(runners, parsed.data.CHECKWEIGH_RUNNER)) {
    throw new Error(
      `No runner is named ${parsed.data.CHECKWEIGH_RUNNER}. Pick one of: ${Object.keys(runners).join(", ")}.`,
    );
  }
  if (parsed.data.CHECKWEIGH_NOTIFY_URL && !parsed.data.CHECKWEIGH_NOTIFY_SECRET) {
    throw new Error("CHECKWEIGH_NOTIFY_URL needs CHECKWEIGH_NOTIFY_SECRET, which signs what is sent.");
  }
  const forge = parsed.data.GITEA_URL ? "gitea" : "github";
  const oauthClient = clientOf(parsed.data, forge);
  const writeLimits = (parsed.data.CHECKWEIGH_PACING ? parsed.data.CHECKWEIGH_WRITE_LIMITS : []).map(
    (limit) => {
      const [most = 0, seconds = 0] = limit.split("/").map(Number);
      return { most, spanMs: seconds * 1000 };
    },
  );
  const usesForgeLimits = parsed.data.CHECKWEIGH_PACING && !env.CHECKWEIGH_WRITE_LIMITS;
  const credential = credentialOf(parsed.data);
  return { ...parsed.data, runners, writeLimits, usesForgeLimits, forge, credential, oauthClient };
}

function clientOf(env: z.infer<typeof Environment>, forge: ForgeKind): OAuthClient | null {
  const prefix = forge === "gitea" ? "GITEA" : "GITHUB";
  const [id, secret] = [env[`${prefix}_CLIENT_ID`], env[`${prefix}_CLIENT_SECRET`]];
  if (id && secret) return { id, secret };
  if (!id && !secret) return null;
  throw new Error(
    `${FORGE_NAMES[forge]} sign-in needs both ${prefix}_CLIENT_ID and ${prefix}_CLIENT_SECRET.`,
  );
}

function credentialOf(env: z.infer<typeof Environment>): Credential | null {
  if (env.GITEA_URL) return env.GITEA_TOKEN ? { kind: "token", token: env.GITEA_TOKEN } : null;
  if (env.GITHUB_APP_ID && env.GITHUB_APP_PRIVATE_KEY) {
    return {
      kind: "app",
      id: env.GITHUB_APP_ID,
      privateKey: env.GITHUB_APP_PRIVATE_KEY.replaceAll("\\n", "\n"),
    };
  }
  if (env.GITHUB_TOKEN) return { kind: "token", token: env.GITHUB_TOKEN };
  if (!env.GITHUB_APP_ID && !env.GITHUB_APP_PRIVATE_KEY) return null;
  throw new Error("Set GITHUB_TOKEN, or both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY.");
}

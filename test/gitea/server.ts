import { execFile } from "node:child_process";
import { chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { keepPort, removeWhenOrphaned } from "@checkweigh/supervisor";
import { launch, postgresAccount } from "@checkweigh/supervisor/testing";
import { findGitea } from "./program";

export { withoutGitea } from "./program";

/** What the manual asks of Checkweigh's token. */
export const WRITER_SCOPES = ["write:repository", "write:issue", "read:user"];
/** Every user's. */
export const PASSWORD = "not-a-secret-1";

export interface GiteaUser {
  login: string;
  /** It has every scope. */
  token: string;
  /** Calls a path under `/api/v1`, and gives the reply's JSON. Throws unless the call succeeds. */
  api(method: string, path: string, body?: object): Promise<ReturnType<typeof JSON.parse>>;
}

export interface RealGitea {
  /** The server's root, with no slash at its end. */
  url: string;
  /** The site's administrator. */
  admin: GiteaUser;
  addUser(login: string): Promise<GiteaUser>;
  addToken(login: string, scopes?: string[]): Promise<string>;
  /** `teams` gives each permission's members, who have it in all of the organization's repositories. */
  addOrganization(name: string, teams?: { write?: string[]; read?: string[] }): Promise<void>;
  /** `name` is `owner/name`, of a user or an organization. It is public, and has a README.md on `main`. */
  addRepository(name: string, options?: NewRepository): Promise<void>;
  /** Commits through the API and returns the sha. Null deletes a file. A new branch starts from the default one. */
  commit(by: GiteaUser, repo: string, branch: string, files: Record<string, string | null>): Promise<string>;
  /** With SIGKILL. */
  kill(): Promise<void>;
  /** At the same address and with the same data, after killing it if it runs. */
  restart(): Promise<void>;
  close(): Promise<void>;
}

export interface NewRepository {
  defaultBranch?: string;
  isPrivate?: boolean;
  isEmpty?: boolean;
  /** Collaborators who may push. */
  writers?: string[];
  readers?: string[];
}

type Ini = Record<string, Record<string, string | number | boolean>>;

/** A real Gitea on loopback, which ends with this process at the latest. `subPath` is such as `/git`. */
export async function startGitea({ subPath = "", settings = {} as Ini } = {}): Promise<RealGitea> {
  const command = await findGitea();
  const dir = mkdtempSync(join(tmpdir(), "checkweigh-gitea-"));
  const callOffRemoval = removeWhenOrphaned(dir);
  const port = await keepPort(dir, "gitea");
  const url = `http://127.0.0.1:${port}${subPath}`;
  const home = join(dir, "home");
  const config = join(home, "app.ini");
  mkdirSync(home);
  writeFileSync(config, iniOf(settingsFor(url), settings));
  // Gitea refuses to run as root, as Postgres does.
  const account = postgresAccount();
  if (account) for (const path of [dir, home, config]) chownSync(path, account.uid, account.gid);

  // Each push starts Gitea three times more, as its hooks, and collecting garbage is a third of such a start.
  const env = { PATH: `${dirname(command)}:/usr/bin:/bin`, HOME: home, GITEA_WORK_DIR: home, GOGC: "400" };
  const cli = (...args: string[]) =>
    promisify(execFile)(command, ["-c", config, ...args], { env, cwd: home, ...account });
  const isReady = async () => (await fetch(`${url}/api/v1/version`, { headers: ONE_USE })).ok;
  let running: ReturnType<typeof launch> | undefined;

  async function restart(): Promise<void> {
    await running?.stop();
    const program = { name: "gitea", command, args: ["-c", config, "web"], env, cwd: home, account };
    running = launch({ ...program, ready: isReady, stopSignal: "SIGKILL" }, dir, () => undefined);
    if (!(await running.becomesReady())) throw new Error(`Gitea could not start:\n${running.lastLines()}`);
  }

  async function close(): Promise<void> {
    await running?.stop();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
    callOffRemoval();
  }

  try {
    await restart();
    await cli(
      ...["admin", "user", "create", "--admin", "--username", "site-admin", "--password", PASSWORD],
      ...["--email", "site-admin@example.test", "--must-change-password=false"],
    );
    return { url, ...(await administer(url)), kill: async () => running?.stop(), restart, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function settingsFor(url: string): Ini {
  const { port, pathname } = new URL(url);
  return {
    server: {
      ...{ HTTP_ADDR: "127.0.0.1", HTTP_PORT: port, ROOT_URL: `${url}/`, LOCAL_ROOT_URL: `${url}/` },
      ...{ OFFLINE_MODE: true, DISABLE_SSH: true, LFS_START_SERVER: true },
      // Gitea then serves the sub-path itself, which otherwise takes a proxy.
      USE_SUB_URL_PATH: pathname !== "/",
    },
    database: { DB_TYPE: "sqlite3", SQLITE_JOURNAL_MODE: "WAL", SQLITE_TIMEOUT: 60_000 },
    security: { INSTALL_LOCK: true, PASSWORD_HASH_ALGO: "pbkdf2_v1" },
    // The queue on disk is polled, which holds up each of Gitea's background jobs by up to two seconds.
    queue: { TYPE: "channel" },
    // Under load the queue in memory can keep a job's name after the job has run, and then never takes it again. For
    // this queue that leaves a pull request being checked for good.
    "queue.pr_patch_checker": { TYPE: "level" },
    indexer: { ISSUE_INDEXER_TYPE: "db" },
    log: { LEVEL: "Warn", "logger.router.MODE": "" },
    "cron.update_checker": { ENABLED: false },
    federation: { ENABLED: false },
    picture: { DISABLE_GRAVATAR: true },
    webhook: { ALLOWED_HOST_LIST: "loopback" },
  };
}

/** Of a key that is given twice, Gitea takes the later. */
function iniOf(...layers: Ini[]): string {
  const lines = layers
    .flatMap((layer) => Object.entries(layer))
    .flatMap(([section, keys]) => [
      `[${section}]`,
      ...Object.entries(keys).map(([key, value]) => `${key} = ${value}`),
    ]);
  return `${lines.join("\n")}\n`;
}

/** A connection that is kept open would fail its next call once the server has been killed. */
const ONE_USE = { connection: "close" };

function caller(url: string, authorization: string): GiteaUser["api"] {
  return async (method, path, body) => {
    const isForm = body instanceof FormData;
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...ONE_USE, authorization, ...(!isForm && { "content-type": "application/json" }) },
      body: isForm ? body : body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`Gitea answered ${response.status} to ${method} ${path}: ${text}`);
    return JSON.parse(text || "null");
  };
}

async function administer(url: string): Promise<Omit<RealGitea, "url" | "kill" | "restart" | "close">> {
  let tokens = 0;
  async function addToken(login: string, scopes = WRITER_SCOPES): Promise<string> {
    const api = caller(url, `Basic ${btoa(`${login}:${PASSWORD}`)}`);
    return (await api("POST", `/users/${login}/tokens`, { name: `test-${++tokens}`, scopes })).sha1;
  }
  async function signIn(login: string): Promise<GiteaUser> {
    const token = await addToken(login, ["all"]);
    return { login, token, api: caller(url, `token ${token}`) };
  }
  const admin = await signIn("site-admin");

  return {
    admin,
    addToken,
    async addUser(login) {
      const user = { username: login, email: `${login}@example.test`, password: PASSWORD };
      await admin.api("POST", "/admin/users", { ...user, must_change_password: false });
      return signIn(login);
    },
    async addOrganization(name, teams = {}) {
      await admin.api("POST", "/orgs", { username: name });
      const units = ["repo.code", "repo.issues", "repo.pulls", "repo.actions"];
      for (const [permission, members] of Object.entries(teams)) {
        const team = { name: permission, permission, units, includes_all_repositories: true };
        const { id } = await admin.api("POST", `/orgs/${name}/teams`, team);
        for (const login of members) await admin.api("PUT", `/teams/${id}/members/${login}`);
      }
    },
    async addRepository(name, { defaultBranch = "main", isPrivate, isEmpty, writers, readers } = {}) {
      const [owner, repo] = name.split("/");
      const fields = { name: repo, default_branch: defaultBranch, private: isPrivate, auto_init: !isEmpty };
      await admin.api("POST", `/admin/users/${owner}/repos`, { ...fields, readme: "Default" });
      for (const [permission, logins = []] of Object.entries({ write: writers, read: readers }))
        for (const login of logins)
          await admin.api("PUT", `/repos/${name}/collaborators/${login}`, { permission });
    },
    async commit(by, repo, branch, files) {
      const find = (path: string) => by.api("GET", `/repos/${repo}${path}`).catch(() => null);
      const exists = await find(`/branches/${branch}`);
      const changes = Object.entries(files).map(async ([path, text]) => {
        const old = await find(`/contents/${path}${exists ? `?ref=${branch}` : ""}`);
        const operation = text === null ? "delete" : old ? "update" : "create";
        return { operation, path, sha: old?.sha, content: Buffer.from(text ?? "").toString("base64") };
      });
      const { commit } = await by.api("POST", `/repos/${repo}/contents`, {
        [exists ? "branch" : "new_branch"]: branch,
        message: `Change ${Object.keys(files).join(", ")}`,
        files: await Promise.all(changes),
      });
      return commit.sha;
    },
  };
}

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { SECRET_NAME } from "@checkweigh/engine";

export type WorkerEnv = Record<string, string | undefined>;
export type Variables = Record<string, string>;

const NEVER =
  /^(GITHUB_.*|GH_.*|GITEA_.*|TEMPORAL_.*|DATABASE_URL|SSH_AUTH_SOCK|CHECKWEIGH_(SECRET|TOKEN|RUNNERS|MCP_SERVERS|SIGNING_KEY|NOTIFY_URL|NOTIFY_SECRET|SLACK_URL))$/i;

const LOCALE = /^(USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_[A-Z]+|TZ)$/;
const PROXIES = /^(https?|all|no)_proxy$/i;
const CERTIFICATES =
  /^((NIX_)?SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|(CURL|REQUESTS|AWS)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT|CARGO_HTTP_CAINFO)$/;
const TOOLCHAINS = /^(JAVA_HOME|GOROOT|DOTNET_ROOT|ANDROID_HOME|SDKROOT|DEVELOPER_DIR|CONDA_PREFIX)$/;
const REGISTRIES = /^(npm_config_registry|COREPACK_NPM_REGISTRY|PIP_INDEX_URL|UV_DEFAULT_INDEX|GOPROXY)$/i;

/** Version managers look under HOME, which is private here, unless told where they live. */
const VERSION_MANAGERS = {
  RUSTUP_HOME: ".rustup",
  PYENV_ROOT: ".pyenv",
  RBENV_ROOT: ".rbenv",
  NVM_DIR: ".nvm",
  VOLTA_HOME: ".volta",
  ASDF_DATA_DIR: ".asdf",
  MISE_DATA_DIR: ".local/share/mise",
};

const CACHES = {
  XDG_CACHE_HOME: "xdg",
  npm_config_cache: "npm",
  PNPM_HOME: "pnpm",
  YARN_CACHE_FOLDER: "yarn",
  YARN_GLOBAL_FOLDER: "yarn-berry",
  BUN_INSTALL_CACHE_DIR: "bun",
  COREPACK_HOME: "corepack",
  PIP_CACHE_DIR: "pip",
  UV_CACHE_DIR: "uv",
  POETRY_CACHE_DIR: "poetry",
  CARGO_HOME: "cargo",
  GOMODCACHE: "go-mod",
  GOCACHE: "go-build",
  GRADLE_USER_HOME: "gradle",
  COMPOSER_CACHE_DIR: "composer",
  NUGET_PACKAGES: "nuget",
};

const UNATTENDED = {
  TERM: "dumb",
  GIT_TERMINAL_PROMPT: "0",
  DO_NOT_TRACK: "1",
  npm_config_update_notifier: "false",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
};

export function homeOf(env: WorkerEnv): string {
  return env.HOME || homedir();
}

/** What every untrusted program gets from the worker's environment. */
export function baseEnvironment(env: WorkerEnv, cachePath: string): Variables {
  const managers = Object.entries(VERSION_MANAGERS)
    .map(([name, folder]): [string, string] => [name, env[name] ?? join(homeOf(env), folder)])
    .filter(([, path]) => existsSync(path));
  return {
    ...pick(env, (name) => [LOCALE, PROXIES, CERTIFICATES, TOOLCHAINS].some((names) => names.test(name))),
    ...pick(env, (name, value) => REGISTRIES.test(name) && !value.includes("@")),
    ...Object.fromEntries(managers),
    ...Object.fromEntries(Object.entries(CACHES).map(([name, folder]) => [name, join(cachePath, folder)])),
    ...UNATTENDED,
    PATH: searchPath(env),
  };
}

export function searchPath(env: WorkerEnv): string {
  return [env.PATH || "/usr/local/bin:/usr/bin:/bin", dirname(process.execPath)].join(delimiter);
}

/** A runner's own variables. Checkweigh's credentials are dropped even if the definition asks for them. */
export function runnerEnvironment(
  env: WorkerEnv,
  definition: { env: Variables; passEnv: string[] },
  providerVariables: string[] = [],
): Variables {
  const wanted = [...providerVariables, ...definition.passEnv];
  return pick(
    { ...pick(env, (name) => wanted.includes(name)), ...definition.env },
    (name) => !NEVER.test(name),
  );
}

/** The values that must not show in a transcript: keys, by their names, and the passwords in URLs. */
export function secretsIn(variables: WorkerEnv): string[] {
  return Object.entries(variables).flatMap(([name, value = ""]) => {
    const isKey = SECRET_NAME.test(name) && value.length >= 8;
    return isKey ? [value] : (/^\w+:\/\/[^/:@]*:([^/@]{8,})@/.exec(value)?.slice(1) ?? []);
  });
}

function pick(env: WorkerEnv, keep: (name: string, value: string) => boolean): Variables {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value !== undefined && keep(name, value) ? [[name, value]] : [],
    ),
  );
}

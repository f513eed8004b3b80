import { userInfo } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { homeOf, type WorkerEnv } from "../launch/environment";

const words = (text: string) => text.trim().split(/\s+/);

const IN_HOME = words(`
  .ssh .gnupg .git-credentials .git-credential-cache .cache/git .gitconfig .netrc .password-store .vault-token
  .npmrc .yarnrc .yarnrc.yml .pypirc .cargo/credentials .cargo/credentials.toml .gem/credentials
  .m2/settings.xml .gradle/gradle.properties .pgpass .my.cnf .env
  .aws .azure .kube .docker .colima .orbstack .terraform.d .Xauthority
  .claude .claude.json .codex .pi .gemini .local/share/opencode .local/share/keyrings
  .bash_history .zsh_history .bashrc .bash_profile .profile .zshrc .zshenv .zprofile .mozilla
  Library/Keychains Library/Cookies
`);
const IN_CONFIG = words(`
  gh hub git tea glab-cli github-copilot gcloud op containers fish checkweigh google-chrome chromium opencode
`);
const SYSTEM = words(`
  /etc/shadow /etc/gshadow /etc/ssh /etc/ssl/private /var/run/docker.sock /var/snap/lxd /var/lib/incus
`);
/** Variables that move one of the above, or name a key or a socket. */
const NAMED_BY = words(`
  SSH_AUTH_SOCK XDG_RUNTIME_DIR GH_CONFIG_DIR GNUPGHOME DOCKER_CONFIG DOCKER_HOST KUBECONFIG NETRC PGPASSFILE
  XAUTHORITY AWS_SHARED_CREDENTIALS_FILE npm_config_userconfig CLAUDE_CONFIG_DIR CODEX_HOME PI_CODING_AGENT_DIR
  OPENCODE_CONFIG OPENCODE_CONFIG_DIR TEMPORAL_TLS_KEY
`);

/** Where the worker's user keeps credentials, and sockets that act for that user. */
export function credentialPaths(env: WorkerEnv): string[] {
  const homes = [...new Set([homeOf(env), ...accountHome()])];
  const configs = [...homes.map((home) => join(home, ".config")), env.XDG_CONFIG_HOME ?? ""];
  return [
    ...homes.flatMap((home) => IN_HOME.map((name) => join(home, name))),
    ...configs.flatMap((config) => IN_CONFIG.map((name) => join(config, name))),
    ...SYSTEM,
    ...NAMED_BY.map((name) => env[name]?.replace(/^unix:\/\//, "") ?? ""),
    resolve(".env"),
  ].filter((path) => isAbsolute(path) && !["/", "/tmp", "/dev/null", ...homes].includes(resolve(path)));
}

function accountHome(): string[] {
  try {
    return [userInfo().homedir];
  } catch {
    // A container may run as a user who has no account.
    return [];
  }
}

import { join } from "node:path";
import type { McpCommand } from "../../mcp/servers";
import { PROXY_VARIABLES } from "../../network/bridge";
import { namesIn } from "../../sandbox/rebuilt-folder";
import { listening, option, withResultBlock, type Adapter, type Job } from "../adapter";
import { readCodexEvent } from "./codex-events";
import { pollRollout } from "./codex-usage";

// A login shell would reset PATH, and the private HOME has no profile to put it back.
// Apps would let an agent act through whatever the ChatGPT account is connected to, such as GitHub.
// The instructions at the repository's root come from its default branch, and not from the worktree.
const CONFIG = `approval_policy = "never"
allow_login_shell = false
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
analytics.enabled = false
feedback.enabled = false
features.apps = false
features.plugins = false
features.skill_mcp_dependency_install = false
features.unbounded_connection_retries = false
project_doc_max_bytes = 0
sandbox_workspace_write.network_access = true
`;

const KEYS = ["CODEX_API_KEY", "OPENAI_API_KEY"];

export const codex: Adapter = {
  title: "Codex",
  install: "npm install -g @openai/codex",
  login: "set OPENAI_API_KEY or run `codex login`",
  config: {
    variable: "CODEX_HOME",
    folder: ".codex",
    loginFile: "auth.json",
    sessions: "sessions",
    programs: "packages",
    guidance: { own: ".codex", instructions: "AGENTS.md", skills: "skills" },
  },

  variables: () => ({ keys: KEYS, others: ["OPENAI_BASE_URL"] }),

  network: (hasLogin) => ({
    endpoints: [{ keys: KEYS, variable: "OPENAI_BASE_URL", url: "https://api.openai.com/v1" }],
    hosts: hasLogin ? ["chatgpt.com", "auth.openai.com", "api.openai.com"] : [],
  }),

  invoke(job) {
    const { definition, request, env, session } = job;
    const key = env.CODEX_API_KEY ?? env.OPENAI_API_KEY;
    return {
      args: [
        ...["exec", "--json", "--skip-git-repo-check", ...sandboxOptions(job)],
        ...option("--model", definition.model),
        ...definition.args,
        ...option("resume", session),
        "-",
      ],
      prompt: withResultBlock(request),
      // Codex tells when a usage limit ends in local time, with no zone.
      env: { TZ: "UTC", ...(key && { CODEX_API_KEY: key }) },
      files: {
        "config.toml":
          CONFIG +
          gateway(env.OPENAI_BASE_URL, Boolean(key), job.hasLogin) +
          distrust(job) +
          job.mcpServers.map(mcpServer).join(""),
      },
    };
  },

  follow: listening(readCodexEvent),
  poll: pollRollout,
};

/** Codex's own sandbox cannot start inside ours, so it is used only where ours is off. */
function sandboxOptions({ sandboxed, request }: Job): string[] {
  if (sandboxed) return ["-s", "danger-full-access"];
  return request.readOnly
    ? ["-s", "read-only"]
    : ["-s", "workspace-write", "--add-dir", request.place.cachePath];
}

/** In a folder that it trusts, Codex starts the hooks and MCP servers of `.codex`. It loads the skills of any. */
function distrust({ request: { place } }: Job): string {
  const skills = [".agents/skills", ".codex/skills"]
    .flatMap((folder) =>
      namesIn(join(place.path, folder)).map((name) => join(place.path, folder, name, "SKILL.md")),
    )
    .map((path) => `[[skills.config]]\npath = ${JSON.stringify(path)}\nenabled = false\n`);
  return `[projects.${JSON.stringify(place.path)}]\ntrust_level = "untrusted"\n${skills.join("")}`;
}

function mcpServer({ name, command, args, env }: McpCommand): string {
  const pairs = Object.entries(env).map((pair) => pair.map((text) => JSON.stringify(text)).join(" = "));
  return `[mcp_servers.${name}]
command = ${JSON.stringify(command)}
args = ${JSON.stringify(args)}
env = { ${pairs.join(", ")} }
env_vars = ${JSON.stringify(Object.keys(PROXY_VARIABLES))}
startup_timeout_sec = 60
default_tools_approval_mode = "approve"
`;
}

function gateway(url: string | undefined, hasKey: boolean, hasLogin: boolean): string {
  if (!url) return "";
  return `model_provider = "gateway"
[model_providers.gateway]
name = "gateway"
base_url = ${JSON.stringify(url)}
wire_api = "responses"
${hasKey ? 'env_key = "CODEX_API_KEY"' : `requires_openai_auth = ${hasLogin}`}
`;
}

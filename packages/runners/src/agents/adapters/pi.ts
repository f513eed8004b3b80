import { join } from "node:path";
import { listening, mayUseShell, option, withResultBlock, type Adapter } from "../adapter";
import { readPiEvent } from "./pi-events";
import { mcpExtension } from "./pi-mcp";

const PROVIDERS = [
  { name: "anthropic", keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_OAUTH_TOKEN"], url: "ANTHROPIC_BASE_URL" },
  { name: "openai", keys: ["OPENAI_API_KEY"], url: "OPENAI_BASE_URL" },
  { name: "google", keys: ["GEMINI_API_KEY"] },
  ...["openrouter", "deepseek", "groq", "cerebras", "mistral", "xai"].map((name) => ({
    name,
    keys: [`${name.toUpperCase()}_API_KEY`],
    url: undefined,
  })),
];

const ENDPOINTS = [
  {
    keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_OAUTH_TOKEN"],
    variable: "ANTHROPIC_BASE_URL",
    url: "https://api.anthropic.com",
  },
  { keys: ["OPENAI_API_KEY"], variable: "OPENAI_BASE_URL", url: "https://api.openai.com/v1" },
];

const INSTRUCTIONS = "instructions.md";

export const pi: Adapter = {
  title: "pi",
  install: "npm install -g @mariozechner/pi-coding-agent",
  login: "set your provider's API key, or run `pi` and use /login",
  config: {
    variable: "PI_CODING_AGENT_DIR",
    folder: ".pi/agent",
    loginFile: "auth.json",
    hasLoginsByProvider: true,
    sessions: "sessions",
    programs: "bin",
    guidance: { own: ".pi", instructions: INSTRUCTIONS, skills: "skills" },
  },

  variables({ model }) {
    // With no provider in the model's name, pi picks one by the keys that it finds.
    const providers = PROVIDERS.filter(({ name }) => !model?.includes("/") || model.startsWith(`${name}/`));
    return { keys: providers.flatMap(({ keys }) => keys), others: providers.flatMap(({ url }) => url ?? []) };
  },

  // Its other providers, and its logins, are too many to guess: a runner lists their hosts.
  network: () => ({ endpoints: ENDPOINTS, hosts: [] }),

  invoke(job) {
    const { definition, request, env, session, folder, mcpServers } = job;
    const shell = mayUseShell(job) ? ["bash"] : [];
    const tools = request.readOnly
      ? ["read", "grep", "find", "ls", ...shell]
      : ["read", "bash", "edit", "write"];
    const { instructions, files = [] } = request.guidance ?? {};
    const gateways = PROVIDERS.flatMap(({ name, url }) =>
      url && env[url] ? [[name, { baseUrl: env[url] }]] : [],
    );
    return {
      args: [
        // Without --no-extensions, code in the repository's .pi folder would run inside pi.
        ...["-p", "--mode", "json", "--no-extensions"],
        ...["--no-context-files", "--no-skills"],
        ...option("--append-system-prompt", instructions && join(folder, INSTRUCTIONS)),
        ...option("--skill", files.length > 0 ? join(folder, "skills") : null),
        // --tools would switch off the MCP extension's tools, so with MCP servers the extension picks them all.
        ...(mcpServers.length > 0
          ? ["--no-builtin-tools", "-e", join(folder, "mcp.js")]
          : option("--tools", request.readOnly ? tools.join(",") : null)),
        ...option("--model", definition.model),
        ...option("--session", session),
        ...definition.args,
      ],
      prompt: withResultBlock(request),
      env: { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" },
      files: {
        "models.json": JSON.stringify({ providers: Object.fromEntries(gateways) as unknown }),
        "mcp.js": mcpExtension(mcpServers, tools),
      },
    };
  },

  follow: listening(readPiEvent),
};

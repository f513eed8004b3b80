import { option, withResultBlock, type Adapter } from "../adapter";
import { readPiEvent } from "./pi-events";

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

export const pi: Adapter = {
  title: "pi",
  install: "npm install -g @mariozechner/pi-coding-agent",
  login: "set your provider's API key, or run `pi` and use /login",
  config: {
    variable: "PI_CODING_AGENT_DIR",
    folder: ".pi/agent",
    loginFile: "auth.json",
    sessions: "sessions",
    programs: "bin",
  },

  variables({ model }) {
    // With no provider in the model's name, pi picks one by the keys that it finds.
    const providers = PROVIDERS.filter(({ name }) => !model?.includes("/") || model.startsWith(`${name}/`));
    return { keys: providers.flatMap(({ keys }) => keys), others: providers.flatMap(({ url }) => url ?? []) };
  },

  // Its other providers, and its logins, are too many to guess: a runner lists their hosts.
  network: () => ({ endpoints: ENDPOINTS, hosts: [] }),

  invoke({ definition, request, env, session, sandboxed }) {
    const readingTools = sandboxed ? "read,grep,find,ls,bash" : "read,grep,find,ls";
    const gateways = PROVIDERS.flatMap(({ name, url }) =>
      url && env[url] ? [[name, { baseUrl: env[url] }]] : [],
    );
    return {
      args: [
        // Without --no-extensions, code in the repository's .pi folder would run inside pi.
        ...["-p", "--mode", "json", "--no-extensions"],
        ...option("--tools", request.readOnly ? readingTools : null),
        ...option("--model", definition.model),
        ...option("--session", session),
        ...definition.args,
      ],
      prompt: withResultBlock(request),
      env: { PI_OFFLINE: "1", PI_TELEMETRY: "0", PI_SKIP_VERSION_CHECK: "1" },
      files: { "models.json": JSON.stringify({ providers: Object.fromEntries(gateways) as unknown }) },
    };
  },

  read: readPiEvent,
};

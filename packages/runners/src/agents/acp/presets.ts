import type { Endpoint } from "../../gateway/stand-ins";
import type { Variables } from "../../launch/environment";
import type { Adapter } from "../adapter";
import type { Hidden } from "../state/hidden";

/** Text here may hold `{folder}`, the run's own configuration folder; `{files}`, the files beside the workspace; and `{model}`. */
export interface Setting {
  args?: string[];
  env?: Variables;
  /** Merged into the settings file. */
  settings?: object;
  /** Further files for that folder, as JSON. */
  files?: Record<string, object>;
  hides?: Hidden[];
}

/** An ACP agent, as data. */
export interface Preset extends Pick<Adapter, "title" | "install" | "login" | "config" | "needs"> {
  /** Where its settings go, in the run's configuration folder. */
  settingsFile?: string;
  /** `provider` is its name before the slash in a model's. */
  endpoints: (Endpoint & Setting & { provider?: string })[];
  /** What a login file needs from a sealed sandbox. */
  loginHosts: string[];
  /** Its own count of tokens covers only the last reply. */
  undercounts?: true;
  always: Setting;
  when?: Partial<Record<"model" | "login" | "mcp" | "readOnly" | "noShell", Setting>>;
}

const GOOGLE = { variable: "GOOGLE_GEMINI_BASE_URL", url: "https://generativelanguage.googleapis.com" };
const GEMINI_INSTRUCTIONS = "FROM-DEFAULT-BRANCH.md";

const gemini: Preset = {
  title: "Gemini CLI",
  install: "npm install -g @google/gemini-cli",
  login: "set GEMINI_API_KEY, or run `gemini` and sign in",
  config: {
    variable: "GEMINI_CLI_HOME",
    folder: "",
    within: ".gemini",
    loginFile: "oauth_creds.json",
    sessions: "tmp",
    guidance: { own: ".gemini", instructions: GEMINI_INSTRUCTIONS, skills: "skills", subagents: "agents" },
  },
  settingsFile: "settings.json",
  endpoints: [{ keys: ["GEMINI_API_KEY"], ...GOOGLE }],
  loginHosts: ["cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "www.googleapis.com"],
  always: {
    args: ["--acp"],
    env: { GEMINI_CLI_NO_RELAUNCH: "true", NO_BROWSER: "true" },
    settings: {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, plan: { enabled: false } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      hooksConfig: { enabled: false },
      advanced: { ignoreLocalEnv: true },
      security: { auth: { selectedType: "gemini-api-key" } },
      context: { fileName: GEMINI_INSTRUCTIONS, includeDirectories: ["{files}"] },
      // Otherwise it makes extra model calls, only to decide who speaks next.
      model: { skipNextSpeakerCheck: true },
    },
  },
  when: {
    model: { args: ["--model", "{model}"] },
    login: { settings: { security: { auth: { selectedType: "oauth-personal" } } } },
    // It starts MCP servers only in a folder that it trusts, and then starts that folder's own too.
    mcp: { args: ["--skip-trust"], hides: [{ path: ".gemini" }] },
  },
};

const opencodeProvider = (name: string, endpoint: Endpoint): Preset["endpoints"][number] => ({
  ...endpoint,
  provider: name,
  settings: { provider: { [name]: { options: { baseURL: `{env:${endpoint.variable}}` } } } },
});

const opencode: Preset = {
  title: "opencode",
  install: "npm install -g opencode-ai",
  login: "set your provider's API key, or run `opencode auth login`",
  config: {
    variable: "XDG_DATA_HOME",
    folder: ".local/share",
    within: "opencode",
    loginFile: "auth.json",
    hasLoginsByProvider: true,
    sessions: "sessions",
    guidance: { own: ".opencode", instructions: "AGENTS.md", skills: "skills", subagents: "agents" },
  },
  needs: { rg: "ripgrep, which it otherwise downloads at each run, and cannot when it is sealed" },
  settingsFile: "opencode.json",
  endpoints: [
    opencodeProvider("anthropic", {
      keys: ["ANTHROPIC_API_KEY"],
      variable: "ANTHROPIC_BASE_URL",
      url: "https://api.anthropic.com",
      suffix: "/v1",
    }),
    opencodeProvider("openai", {
      keys: ["OPENAI_API_KEY"],
      variable: "OPENAI_BASE_URL",
      url: "https://api.openai.com/v1",
    }),
    opencodeProvider("google", {
      keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
      ...GOOGLE,
      suffix: "/v1beta",
    }),
  ],
  loginHosts: [],
  undercounts: true,
  always: {
    args: ["acp", "--pure"],
    // It loads a repository's plugins despite --pure and OPENCODE_DISABLE_PROJECT_CONFIG.
    hides: [
      ...["plugin", "plugins"].map((name) => ({ path: `.opencode/${name}` })),
      ...["opencode.json", "opencode.jsonc"]
        .flatMap((name) => [name, `.opencode/${name}`])
        .map((path) => ({ path, word: "plugin" })),
    ],
    env: {
      XDG_CONFIG_HOME: "{folder}/..",
      OPENCODE_DB: "{folder}/sessions/opencode.db",
      OPENCODE_DISABLE_PROJECT_CONFIG: "1",
      OPENCODE_DISABLE_CLAUDE_CODE: "1",
      OPENCODE_DISABLE_EXTERNAL_SKILLS: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    },
    // Unless it seems to be there, it downloads its plugin library at each start.
    files: {
      "package-lock.json": { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } },
      "node_modules/.package-lock.json": {},
    },
    settings: {
      share: "disabled",
      snapshot: false,
      agent: { title: { disable: true } },
      // With no key it would otherwise send the code to its maker's free models.
      disabled_providers: ["opencode"],
      permission: { external_directory: "allow", question: "deny" },
    },
  },
  when: {
    model: { settings: { model: "{model}" } },
    // It ends its turn when a permission is refused, so it is not offered these tools at all.
    readOnly: { settings: { permission: { edit: "deny" } } },
    noShell: { settings: { permission: { bash: "deny" } } },
  },
};

/** Any other agent: all that is known of it is in its runner's definition. */
const acp: Preset = {
  title: "The ACP agent",
  install: "see its own manual",
  login: "give its runner the agent's key, in env or passEnv",
  endpoints: [],
  loginHosts: [],
  always: {},
};

export const PRESETS = { gemini, opencode, acp };

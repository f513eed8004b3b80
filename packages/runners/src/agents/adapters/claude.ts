import { option, withResultBlock, type Adapter } from "../adapter";
import { readClaudeEvent } from "./claude-events";

// `--setting-sources user` keeps a repository's hooks from running, and also hides its instructions.
const READ_INSTRUCTIONS =
  "First read the repository's CLAUDE.md and AGENTS.md, where they exist, and follow them.";
const KEYS = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];

const READING_TOOLS = ["Read", "Grep", "Glob", "WebFetch", "WebSearch"];

export const claude: Adapter = {
  title: "Claude Code",
  install: "npm install -g @anthropic-ai/claude-code",
  login:
    "set ANTHROPIC_API_KEY, run `claude` and log in, or set CLAUDE_CODE_OAUTH_TOKEN from `claude setup-token`",
  config: {
    variable: "CLAUDE_CONFIG_DIR",
    folder: ".claude",
    loginFile: ".credentials.json",
    sessions: "projects",
    programs: "local",
  },

  variables: () => ({
    keys: KEYS,
    others: ["ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_MAX_RETRIES"],
  }),

  network: (hasLogin) => ({
    endpoints: [{ keys: KEYS, variable: "ANTHROPIC_BASE_URL", url: "https://api.anthropic.com" }],
    hosts: hasLogin ? ["api.anthropic.com", "console.anthropic.com", "platform.claude.com"] : [],
  }),

  invoke({ definition, request, session, sandboxed }) {
    // A shell can be trusted not to write only inside the sandbox.
    const shell = !request.readOnly || sandboxed ? ["Bash"] : [];
    const tools = [...READING_TOOLS, ...shell, ...(request.readOnly ? [] : ["Write", "Edit"])].join(",");
    const schema = toolSchema(request.resultSchema);
    return {
      args: [
        ...["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
        ...["--setting-sources", "user", "--strict-mcp-config", "--append-system-prompt", READ_INSTRUCTIONS],
        ...["--permission-mode", "dontAsk", "--tools", tools, "--allowedTools", tools],
        ...option("--max-budget-usd", Number.isFinite(request.cap.usd) ? String(request.cap.usd) : null),
        ...option("--json-schema", schema),
        ...option("--model", definition.model),
        ...option("--resume", session),
        ...definition.args,
      ],
      prompt: schema ? request.prompt : withResultBlock(request),
      env: {
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_TELEMETRY: "1",
        DISABLE_ERROR_REPORTING: "1",
        DISABLE_AUTOUPDATER: "1",
      },
    };
  },

  read: readClaudeEvent,
};

/** The schema becomes a tool's input, which must be one object. Its `$schema` may name a draft the CLI lacks. */
function toolSchema(schema: object): string | null {
  const isObject = "type" in schema && schema.type === "object";
  return isObject ? JSON.stringify({ ...schema, $schema: undefined }) : null;
}

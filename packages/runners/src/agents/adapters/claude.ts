import { join } from "node:path";
import { mcpConfig } from "../../mcp/servers";
import { listening, mayUseShell, option, withResultBlock, type Adapter } from "../adapter";
import { readClaudeEvent } from "./claude-events";

// `--setting-sources user` keeps a repository's hooks from running, and also hides its instructions.
// Those at its root are given as the user's own.
const READ_INSTRUCTIONS = "Before you work in a subfolder, read its CLAUDE.md or AGENTS.md, if it has one.";
const KEYS = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];

const READING_TOOLS = ["Read", "Grep", "Glob", "WebFetch", "WebSearch", "Skill", "Agent"];

export const claude: Adapter = {
  title: "Claude Code",
  install: "npm install -g @anthropic-ai/claude-code",
  login:
    "set ANTHROPIC_API_KEY, or set CLAUDE_CODE_OAUTH_TOKEN from `claude setup-token`, or on Linux run `claude` and log in with a subscription",
  config: {
    variable: "CLAUDE_CONFIG_DIR",
    folder: ".claude",
    loginFile: ".credentials.json",
    loginField: "claudeAiOauth",
    otherLogins: [
      {
        file: ".claude.json",
        word: '"primaryApiKey"',
        why: "Your Console login is in ~/.claude.json, which no run gets.",
      },
      {
        file: ".claude.json",
        word: '"oauthAccount"',
        why: "On macOS your login is in the Keychain, which no run gets.",
      },
    ],
    sessions: "projects",
    programs: "local",
    guidance: { own: ".claude", instructions: "CLAUDE.md", skills: "skills", subagents: "agents" },
  },

  variables: () => ({
    keys: KEYS,
    others: ["ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL", "ANTHROPIC_CUSTOM_HEADERS", "CLAUDE_CODE_MAX_RETRIES"],
  }),

  network: (hasLogin) => ({
    endpoints: [{ keys: KEYS, variable: "ANTHROPIC_BASE_URL", url: "https://api.anthropic.com" }],
    hosts: hasLogin ? ["api.anthropic.com", "console.anthropic.com", "platform.claude.com"] : [],
  }),

  invoke(job) {
    const { definition, request, session, folder, mcpServers } = job;
    const shell = mayUseShell(job) ? ["Bash"] : [];
    const tools = [...READING_TOOLS, ...shell, ...(request.readOnly ? [] : ["Write", "Edit"])].join(",");
    const allowed = [tools, ...mcpServers.map(({ name }) => `mcp__${name}`)].join(",");
    // Any other mode refuses to edit files such as .npmrc or .husky/*. The sandbox is the boundary, and risk rules grade the edit.
    const mode = job.sandboxed ? "bypassPermissions" : "dontAsk";
    const schema = toolSchema(request.resultSchema);
    return {
      args: [
        ...["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
        ...["--setting-sources", "user", "--strict-mcp-config", "--append-system-prompt", READ_INSTRUCTIONS],
        ...option("--mcp-config", mcpServers.length > 0 ? join(folder, "mcp.json") : null),
        ...["--permission-mode", mode, "--tools", tools, "--allowedTools", allowed],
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
        // Without it, Claude Code refuses `bypassPermissions` when run as root.
        ...(job.sandboxed && { IS_SANDBOX: "1" }),
      },
      files: { "mcp.json": mcpConfig(mcpServers) },
    };
  },

  follow: listening(readClaudeEvent),
};

/** The schema becomes a tool's input, which must be one object. Its `$schema` may name a draft the CLI lacks. */
function toolSchema(schema: object): string | null {
  const isObject = "type" in schema && schema.type === "object";
  return isObject ? JSON.stringify({ ...schema, $schema: undefined }) : null;
}

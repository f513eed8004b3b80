import { RunnerDefinition } from "@checkweigh/engine";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createSite } from "../../fixtures/site.js";
import { readinessOf } from "./readiness";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

function look(definition, env = {}, files = {}) {
  for (const [path, text] of Object.entries(files)) site.write(`home/${path}`, text);
  const path = site.write("agent", "");
  return readinessOf(RunnerDefinition.parse({ path, ...definition }), {
    HOME: site.home,
    PATH: site.home,
    ...env,
  });
}

it.each([
  [{}, {}, "there is no"],
  [{ ANTHROPIC_API_KEY: '"sk-quoted"' }, {}, "a quote"],
  [{ ANTHROPIC_API_KEY: "sk-ant-oat-1" }, {}, "a subscription's token"],
  [{}, { ".claude/.credentials.json": '{"mcpOAuth":{}}' }, "holds no login"],
  [{}, { ".claude/.credentials.json": '{"claudeAi' }, "holds no login"],
  [{}, { ".claude.json": '{"primaryApiKey":"x","oauthAccount":{}}' }, "Console login"],
  [{}, { ".claude/.credentials.json": '{"claudeAiOauth":{"expiresAt":1}}' }, "has expired"],
  [{}, { ".claude.json": '{"oauthAccount":{}}' }, "Keychain"],
])("finds that Claude Code cannot log in with %j and %j, and says what will work", (env, files, cause) => {
  const { status, detail } = look({ kind: "claude" }, env, files);
  expect(status).toBe("noLogin");
  expect(detail).toContain(cause);
  expect(detail).toContain("claude setup-token");
  expect(detail).not.toMatch(/sk-/);
});

it.each([
  [{ kind: "claude" }, { CLAUDE_CODE_OAUTH_TOKEN: "sk-ant-oat-1" }, {}, true],
  [{ kind: "claude", env: { CLAUDE_CODE_USE_BEDROCK: "1" } }, {}, {}, false],
  [{ kind: "codex" }, {}, { ".codex/auth.json": '{"tokens":{}}' }, true],
  [{ kind: "gemini" }, {}, { ".gemini/oauth_creds.json": '{"access_token":"x"}' }, true],
  [{ kind: "pi" }, { GROQ_API_KEY: "x" }, {}, false],
  [{ kind: "pi", hosts: ["models.test"] }, { GROQ_API_KEY: "x" }, {}, true],
  [{ kind: "acp" }, {}, {}, false],
])("finds %j ready with %j and %j", (definition, env, files, worksSealed) => {
  expect(look(definition, env, files)).toMatchObject({ status: "ready", worksSealed });
});

it("wants the key of the model's own provider, and the programs that the CLI needs", () => {
  const opencode = { kind: "opencode", model: "openai/gpt-5.5" };
  expect(look(opencode, { ANTHROPIC_API_KEY: "x" }).status).toBe("noLogin");
  expect(look(opencode, {}, { ".local/share/opencode/auth.json": '{"anthropic":{}}' }).status).toBe(
    "noLogin",
  );
  expect(look(opencode, { OPENAI_API_KEY: "x" }).advice).toContain("ripgrep");
  expect(look({ ...opencode, path: "/nowhere" }).detail).toContain("npm install -g opencode-ai");
});

import { fileURLToPath } from "node:url";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createSite } from "../../../fixtures/site.js";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

const AGENT = fileURLToPath(new URL("../../../fixtures/acp-agent.js", import.meta.url));
const METHOD_NOT_FOUND = -32_601;
const usage = { inputTokens: 100, outputTokens: 20, totalTokens: 120 };
const run = (how, request) =>
  site
    .runners({ kind: "acp", path: process.execPath, args: [AGENT, JSON.stringify(how)] })
    .run("agent", site.request(request));

it("offers no files and no terminal, refuses both if asked, and gives the instructions in the prompt", async () => {
  const end = await run({ usage }, { guidance: { instructions: "Use tabs.", files: [] } });
  expect(end).toMatchObject({
    status: "finished",
    session: null,
    result: { read: METHOD_NOT_FOUND, terminal: METHOD_NOT_FOUND, edit: "id-allow_once" },
  });
  expect(JSON.stringify(end.result.offered)).not.toContain("true");
  expect(end.result.prompt).toMatch(/^Use tabs\.\nFix the bug\./);
  expect(site.entries).toContainEqual(expect.objectContaining({ kind: "toolCall", text: "Edit a.txt" }));
});

it("refuses an edit in a read-only role", async () => {
  expect((await run({ usage }, { readOnly: true })).result.edit).toBe("id-reject_once");
});

it.each([
  [
    { usage, usd: 0.25 },
    { tokens: 120, usd: 0.25, estimated: false },
  ],
  [{ usage }, { tokens: 120, usd: 0.0011, estimated: true }],
  [{}, { tokens: 1_000_000, usd: 5, estimated: true }],
])("charges %j as %j", async (how, charged) => {
  expect(await run(how)).toMatchObject({ status: "finished", usage: charged });
  expect(site.transcript().includes("charged its whole cap")).toBe(!how.usage);
});

it("has finished although the agent stays alive after its turn", async () => {
  expect((await run({ usage, stays: true })).status).toBe("finished");
});

it.each([
  [{ error: { code: -32_000, message: "Authentication required" } }, "loginFailed", "could not log in"],
  [{ error: { code: 429, message: "Slow down." } }, "usageLimit", "Slow down."],
  [
    { error: { code: -32_603, message: "Internal error", data: { details: "It broke." } } },
    "failed",
    "It broke.",
  ],
  [{ exits: true }, "failed", "Exited with code 3.\nA banner that is no JSON.\nOut of luck."],
  [{ version: 7 }, "failed", "It speaks version 7 of ACP"],
])("reports %j as %s, and charges nothing before a reply", async (how, status, message) => {
  const end = await run(how);
  expect(end).toMatchObject({ status, usage: { usd: 0 } });
  for (const line of message.split("\n")) expect(end.message).toContain(line);
});

it("fails a turn that was cut short", async () => {
  expect(await run({ usage, stopReason: "refusal" })).toMatchObject({
    status: "failed",
    message: "It ended its turn early (refusal).",
  });
});

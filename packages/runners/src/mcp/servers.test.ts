import { fileURLToPath } from "node:url";
import { McpServerDefinition } from "@checkweigh/engine";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createSite, sleeper } from "../../fixtures/site.js";
import { mcpTrouble } from "./servers";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

const NOTES = {
  command: process.execPath,
  args: [fileURLToPath(new URL("../../fixtures/mcp-server.js", import.meta.url))],
};

/** Starts each server that it is told of, asks it once, and prints the answer. */
const AGENT = `
const { mcpServers } = JSON.parse(require("fs").readFileSync(process.env.CHECKWEIGH_MCP_CONFIG));
for (const [name, { command, args }] of Object.entries(mcpServers)) {
  const server = require("child_process").spawn(command, args);
  const params = { arguments: { path: process.cwd() } };
  server.stdin.write(JSON.stringify({ id: 1, method: "tools/call", params }) + "\\n");
  server.stdout.once("data", (line) => (console.log(name + ": " + JSON.parse(line).result.content[0].text), server.kill()));
}`;

function run(defined, mcpServers, request) {
  const servers = Object.entries(defined).map(([name, one]) => [name, McpServerDefinition.parse(one)]);
  return site
    .runners(
      { command: `node ${site.write("agent.cjs", AGENT)}` },
      { mcpServers: Object.fromEntries(servers), env: { NOTES_PAT: "from-the-worker" } },
    )
    .run("agent", site.request({ mcpServers, ...request }));
}

it("gives a command the servers that are picked: one with its secret outside, one inside", async () => {
  const defined = {
    far: { ...NOTES, passEnv: ["NOTES_PAT"] },
    near: { ...NOTES, insideSandbox: true },
    other: NOTES,
  };
  const { text } = await run(defined, ["far", "near", "far"]);
  expect(text.split("\n").sort()).toEqual([
    "far: secret of 15 letters (***); sees it: false",
    "near: secret of 0 letters (undefined); sees it: true",
  ]);
});

it("ends a server with the run", async () => {
  const child = sleeper();
  const notes = {
    command: "sh",
    args: ["-c", `${child.command} & "$@"; wait`, "sh", NOTES.command, ...NOTES.args],
  };
  expect((await run({ notes }, ["notes"])).text).toContain("notes: secret");
  expect(child.count()).toBe(0);
});

it("says why a server ended early", async () => {
  await run({ notes: { command: "no-such-program" } }, ["notes"]);
  expect(site.transcript()).toMatch(
    /no-such-program.*not found[^]*The MCP server notes ended early\. Exited with code 127/,
  );
});

it("gives up on a server that never answers, and says so", async () => {
  const end = await run({ notes: { command: "sleep", args: ["100"] } }, ["notes"], { stallLimitMs: 6000 });
  expect(end.status).toBe("finished");
  expect(site.transcript()).toContain("The MCP server notes did not answer in time");
});

it.each([
  [{ command: "no-such-program" }, "no-such-program was not found."],
  [{ command: "sh", passEnv: ["A"] }, "A is not set."],
  [{ command: "sh", passEnv: ["GH_TOKEN"] }, "GH_TOKEN is never passed on."],
  [{ command: "sh" }, null],
])("finds of %j: %s", (server, trouble) => {
  expect(mcpTrouble(McpServerDefinition.parse(server), { GH_TOKEN: "x" })).toBe(trouble);
});

it("names a server that is not defined, and runs nothing", async () => {
  expect(await run({ notes: NOTES }, ["constructor"])).toMatchObject({
    status: "failed",
    message:
      "mcpServers names constructor, which is not in the worker's CHECKWEIGH_MCP_SERVERS. It has: notes.",
  });
});

it.each([{ passEnv: ["A"] }, { env: { API_KEY: "a" } }])(
  "refuses %j for a server inside the sandbox",
  (secret) => {
    expect(
      McpServerDefinition.safeParse({ ...NOTES, ...secret, insideSandbox: true }).error.message,
    ).toContain("no secret");
  },
);

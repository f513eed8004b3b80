import type { McpCommand } from "../../mcp/servers";

// Each server's messages are lines of JSON-RPC. A server that fails is told of and left out, as other CLIs do.
const EXTENSION = `
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

function connect({ command, args, env }) {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["pipe", "pipe", "inherit"] });
  const waiting = new Map();
  let count = 0, ended = null;
  const end = () => {
    ended = { error: { message: "The MCP server has ended." } };
    for (const settle of waiting.values()) settle(ended);
  };
  child.on("error", end).on("close", end).stdin.on("error", end);
  const send = (message) => child.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n");
  createInterface({ input: child.stdout }).on("line", (line) => {
    let message;
    try { message = JSON.parse(line) ?? {}; } catch { return; }
    if (!message.method) waiting.get(message.id)?.(message);
    else if (message.id === undefined) return;
    else if (message.method === "ping") send({ id: message.id, result: {} });
    else send({ id: message.id, error: { code: -32601, message: "Not offered." } });
  });
  async function ask(method, params, limitMs) {
    const id = ++count;
    let timer;
    const { result, error } = ended ?? await new Promise((settle) => {
      timer = setTimeout(settle, limitMs, { error: { message: "The MCP server did not answer." } });
      waiting.set(id, settle);
      send({ id, method, params });
    });
    clearTimeout(timer);
    waiting.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }
  for (const handle of [child, child.stdin, child.stdout]) handle.unref();
  return { ask, send };
}

async function register(pi, server) {
  const { ask, send } = connect(server);
  const clientInfo = { name: "checkweigh", version: "1" };
  await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }, 60000);
  send({ method: "notifications/initialized" });
  const names = [];
  let cursor;
  do {
    const page = await ask("tools/list", { cursor }, 60000);
    for (const tool of page.tools) {
      const name = ("mcp__" + server.name + "__" + tool.name).replace(/[^\\w-]/g, "_").slice(0, 64);
      names.push(name);
      pi.registerTool({
        name, label: tool.name, description: tool.description ?? tool.name, parameters: tool.inputSchema,
        async execute(_id, input) {
          const { content = [], isError } = await ask("tools/call", { name: tool.name, arguments: input }, 600000);
          const blocks = content.map((block) =>
            ["text", "image"].includes(block.type) ? block : { type: "text", text: JSON.stringify(block) });
          if (isError) throw new Error(blocks.map(({ text }) => text).join("\\n"));
          return { content: blocks, details: {} };
        },
      });
    }
    cursor = page.nextCursor;
  } while (cursor);
  return names;
}

export default async function (pi) {
  const names = await Promise.all(SERVERS.map((server) => register(pi, server).catch((error) => {
    console.error("The MCP server " + server.name + " is left out: " + error.message);
    return [];
  })));
  pi.on("session_start", () => pi.setActiveTools([...BUILT_IN, ...names.flat()]));
}
`;

/** pi has no MCP client, so it gets one as an extension. That also turns on these of pi's own tools. */
export function mcpExtension(servers: McpCommand[], builtInTools: string[]): string {
  return `${EXTENSION}\nconst SERVERS = ${JSON.stringify(servers)};\nconst BUILT_IN = ${JSON.stringify(builtInTools)};\n`;
}

import { mkdir } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { join } from "node:path";
import type { McpServerDefinition, RunRequest } from "@checkweigh/engine";
import { describeExit } from "../launch/describe-exit";
import { runnerEnvironment, secretsIn, type Variables, type WorkerEnv } from "../launch/environment";
import { findProgram } from "../launch/find-program";
import { launch, type Host } from "../launch/launcher";
import { withScratch, type Scratch } from "../launch/scratch";
import { listenInFolder, type Close } from "../network/listen";
import { Transcript } from "../output/transcript";

/** An MCP server as an agent is told to start it. */
export interface McpCommand {
  name: string;
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface McpServers {
  commands: McpCommand[];
  /** The folder of their sockets, which the agent's sandbox must show. */
  folder: string;
  close: Close;
}

// It changes folder first, since a socket's whole path may be too long.
const RELAY = `process.chdir(process.argv[1]);
const server = require("net").connect({ path: process.argv[2] }).on("close", () => process.stdout.write("", () => process.exit()));
process.stdin.pipe(server).pipe(process.stdout);`;

/** A CLI may start a server more than once, as for a subagent. */
const MOST_AT_ONCE = 4;
const TIME_TO_ANSWER_MS = 60_000;
/** Anything shorter would be found in ordinary text. */
const SHORTEST_SECRET = 8;

/** Why the request's servers cannot be had, if they cannot. */
export function unknownServers(
  { mcpServers: defined = {} }: Host,
  { mcpServers = [] }: RunRequest,
): string | null {
  const unknown = mcpServers.find((name) => !Object.hasOwn(defined, name));
  if (unknown === undefined) return null;
  const known = Object.keys(defined).join(", ") || "none";
  return `mcpServers names ${unknown}, which is not in the worker's CHECKWEIGH_MCP_SERVERS. It has: ${known}.`;
}

/** The agent starts only a relay to each server, which runs elsewhere: in a sandbox of its own, with its secrets. */
export async function openMcpServers(host: Host, scratch: Scratch, request: RunRequest): Promise<McpServers> {
  const folder = join(scratch.root, "mcp");
  const commands: McpCommand[] = [];
  const closers: Close[] = [];
  const running: Promise<void>[] = [];
  const close = async () => {
    await Promise.all(closers.map((one) => one()));
    await Promise.all(running);
  };
  try {
    for (const [name, definition] of Object.entries(host.mcpServers ?? {})) {
      if (!request.mcpServers?.includes(name)) continue;
      const { command, args, env } = definition;
      if (definition.insideSandbox) {
        commands.push({ name, command, args, env });
        continue;
      }
      const server = createServer(
        (agent) => void running.push(serve(host, request, name, definition, agent)),
      );
      server.maxConnections = MOST_AT_ONCE;
      await mkdir(folder, { recursive: true });
      const socket = `${commands.length}.sock`;
      closers.push(await listenInFolder(server, folder, socket));
      commands.push({ name, command: process.execPath, args: ["-e", RELAY, folder, socket], env: {} });
    }
  } catch (error) {
    await close();
    throw error;
  }
  return { commands, folder, close };
}

/** Runs one server for as long as the agent stays connected. */
async function serve(
  host: Host,
  { onEntry, stallLimitMs }: RunRequest,
  name: string,
  definition: McpServerDefinition,
  agent: Socket,
): Promise<void> {
  const hungUp = new AbortController();
  agent.on("error", () => undefined).on("close", () => hungUp.abort());
  // `env` is added again unfiltered: unlike an agent, an MCP server may be given a forge token of its own.
  const env = { ...runnerEnvironment(host.env, definition), ...definition.env };
  const transcript = new Transcript(onEntry, [...secretsIn(env), ...passedOn(definition, env)]);
  const label = `MCP server ${name}`;
  const limits = { timeLimitMs: Infinity, stallLimitMs: Infinity };
  // Some CLIs wait for ever for a server that never answers.
  let hasAnswered = false;
  const patience = setTimeout(
    () => hasAnswered || hungUp.abort(),
    Math.min(TIME_TO_ANSWER_MS, stallLimitMs / 2),
  );
  try {
    const exit = await withScratch(host.stateDir, (scratch) =>
      launch(
        // The server's own settings vouch for it, so only its own `hosts` seal it.
        { ...host, alwaysSeals: false },
        scratch,
        {
          ...limits,
          // Neither the worktree nor its cache: an agent could leave a program there, for `npx` to run with the secrets.
          place: { path: scratch.exchange, cachePath: join(host.stateDir, "mcp", name), readPaths: [] },
          allowedHosts: definition.hosts,
          signal: hungUp.signal,
          onEntry,
        },
        {
          argv: [definition.command, ...definition.args],
          env,
          input: agent,
          readOnly: false,
          onStdout(lines) {
            hasAnswered ||= lines.some((line) => line.startsWith("{"));
            agent.write(`${transcript.mask.text(lines.join("\n"))}\n`);
          },
          onStderr: (lines) => transcript.output(lines, label),
        },
      ),
    );
    if (!hungUp.signal.aborted && !agent.readableEnded)
      transcript.add("notice", `The ${label} ended early. ${describeExit(exit, limits)}`);
    else if (!hasAnswered)
      transcript.add("notice", `The ${label} did not answer in time, so the agent went without it.`);
  } catch (error) {
    transcript.add("notice", `The ${label} could not be started: ${String(error)}`);
  } finally {
    clearTimeout(patience);
    agent.destroySoon();
  }
}

/** What is kept out of the definition is likely a secret, whatever its name. */
function passedOn({ passEnv }: McpServerDefinition, env: Variables): string[] {
  return passEnv.flatMap((name) => env[name] ?? []).filter((value) => value.length >= SHORTEST_SECRET);
}

/** Why a server could not do its work here, as far as can be told without starting it. */
export function mcpTrouble(definition: McpServerDefinition, workerEnv: WorkerEnv): string | null {
  const env = runnerEnvironment(workerEnv, definition);
  if (!findProgram(definition.command, { ...workerEnv, ...definition.env }))
    return `${definition.command} was not found.`;
  const missing = definition.passEnv.find((name) => !env[name]);
  if (!missing) return null;
  return workerEnv[missing] ? `${missing} is never passed on.` : `${missing} is not set.`;
}

/** In the form that most CLIs read. */
export function mcpConfig(commands: McpCommand[]): string {
  return JSON.stringify({
    mcpServers: Object.fromEntries(commands.map(({ name, ...rest }) => [name, rest])),
  });
}

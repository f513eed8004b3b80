import type { Readable } from "node:stream";
import type { Instant } from "@checkweigh/domain";
import type { RunnerDefinition, RunRequest } from "@checkweigh/engine";
import type { Endpoint } from "../gateway/stand-ins";
import type { Variables } from "../launch/environment";
import type { McpCommand } from "../mcp/servers";
import type { Transcript } from "../output/transcript";
import type { GuidancePlaces } from "./state/guidance-files";
import type { Hidden } from "./state/hidden";
import type { Meter } from "./usage/meter";

export type AgentDefinition = Exclude<RunnerDefinition, { kind: "command" }>;

/** All that differs from one agent CLI to the next. */
export interface Adapter {
  title: string;
  install: string;
  /** How to log in, as the end of a sentence. */
  login: string;
  /** Other programs that it works badly without, each with the reason. */
  needs?: Record<string, string>;
  /** Absent for an agent of which nothing is known but its protocol. */
  config?: ConfigFolder;
  /** What the CLI gets from the worker's environment. With any of `keys` set, it gets no login file. */
  variables(definition: AgentDefinition): { keys: string[]; others: string[] };
  /** For a sealed run: the APIs whose keys can stay outside, and the hosts that any other login needs. */
  network(hasLogin: boolean): { endpoints: Endpoint[]; hosts: string[] };
  /** Its requests go through the gateway even if it is not sealed. */
  needsGateway?: true;
  invoke(job: Job): Invocation;
  follow(job: Job, invocation: Invocation, report: Report): Following;
  /** Called as the run goes and at its end, for a CLI whose output lacks usage. */
  poll?(sessionsFolder: string, report: Report): Promise<void>;
}

/** A CLI's own folder. Each run gets a fresh one. */
export interface ConfigFolder {
  variable: string;
  /** What `variable` usually means, under the user's home. */
  folder: string;
  /** Set if the CLI's folder is not that one, but this inside it. */
  within?: string;
  loginFile: string;
  /** What that file holds if it is a login, where it can hold other things. */
  loginField?: string;
  hasLoginsByProvider?: true;
  /** Signs, in the user's home, of a login that a run cannot use. */
  otherLogins?: { file: string; word: string; why: string }[];
  sessions: string;
  /** Where the CLI's own installer puts programs in it. */
  programs?: string;
  guidance: GuidancePlaces;
}

export interface Job {
  definition: AgentDefinition;
  request: RunRequest;
  /** The runner's variables. */
  env: Variables;
  /** The CLI's own folder, for this run. */
  folder: string;
  filesFolder: string;
  mcpServers: McpCommand[];
  session: string | null;
  sandboxed: boolean;
  hasLogin: boolean;
}

export interface Invocation {
  args: string[];
  prompt: string;
  env: Variables;
  /** Files for the CLI's folder, by name. */
  files?: Record<string, string>;
  hides?: Hidden[];
}

export interface Following {
  input: string | Readable;
  /** Takes one parsed line of the CLI's output. */
  read(event: unknown): void;
  /** Called once the CLI has gone.  */
  end?(): Promise<void>;
}

/** For a CLI that takes its prompt and then only reports. */
export function listening(read: (event: unknown, report: Report) => void): Adapter["follow"] {
  return (_job, { prompt }, report) => ({ input: prompt, read: (event) => read(event, report) });
}

/** A shell can be trusted not to write only inside the sandbox. */
export function mayUseShell({ request, sandboxed }: Job): boolean {
  return !request.readOnly || sandboxed;
}

/** What an adapter has learned so far. */
export interface Report {
  readonly transcript: Transcript;
  readonly meter: Meter;
  /** Ends the run now. */
  stop(): void;
  session: string | null;
  /** The agent's last message. */
  text: string;
  /** A model has answered, whether or not its usage was reported. */
  hasReplied?: true;
  /** A result that came by the CLI's own channel. */
  result?: unknown;
  /** The CLI has said that its turn is over. An exit code of 0 alone proves nothing. */
  completed: boolean;
  /** It was stopped only because it stayed after its turn. */
  hasOverstayed?: true;
  failure: Failure | null;
  /** When a usage limit ends, if the CLI says so in a field. */
  resetsAt?: Instant;
}

export interface Failure {
  message: string;
  /** Where the CLI says so in a field. Otherwise the message decides. */
  status?: "loginFailed" | "usageLimit" | "overBudget";
}

export function withResultBlock({ prompt, resultSchema }: RunRequest): string {
  const how = "End your last message with your result in a fenced json block that fits this JSON Schema:";
  return `${prompt}\n\n${how}\n${JSON.stringify(resultSchema)}\n`;
}

export function option(flag: string, value: string | null | undefined): string[] {
  return value ? [flag, value] : [];
}

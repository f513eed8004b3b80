import type { Instant } from "@checkweigh/domain";
import type { RunnerDefinition, RunRequest } from "@checkweigh/engine";
import type { Variables } from "../launch/environment";
import type { Transcript } from "../output/transcript";
import type { Endpoint } from "./provider";
import type { Meter } from "./usage/meter";

export type AgentDefinition = Exclude<RunnerDefinition, { kind: "command" }>;

/** All that differs from one agent CLI to the next. */
export interface Adapter {
  title: string;
  install: string;
  /** How to log in, as the end of a sentence. */
  login: string;
  /** The CLI's own folder. Each run gets a fresh one, named by `variable`. */
  config: {
    variable: string;
    /** Where it usually is, under the user's home. */
    folder: string;
    loginFile: string;
    sessions: string;
    /** Where the CLI's own installer puts programs in it. */
    programs: string;
  };
  /** What the CLI gets from the worker's environment. With any of `keys` set, it gets no login file. */
  variables(definition: AgentDefinition): { keys: string[]; others: string[] };
  /** For a sealed run: the APIs whose keys can stay outside, and the hosts that any other login needs. */
  network(hasLogin: boolean): { endpoints: Endpoint[]; hosts: string[] };
  invoke(job: Job): Invocation;
  /** Takes one parsed line of the CLI's output. */
  read(event: unknown, report: Report): void;
  /** Called as the run goes and at its end, for a CLI whose output lacks usage. */
  poll?(sessionsFolder: string, report: Report): Promise<void>;
}

export interface Job {
  definition: AgentDefinition;
  request: RunRequest;
  /** The runner's variables. */
  env: Variables;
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
  /** A result that came by the CLI's own channel. */
  result?: unknown;
  /** The CLI has said that its turn is over. An exit code of 0 alone proves nothing. */
  completed: boolean;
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

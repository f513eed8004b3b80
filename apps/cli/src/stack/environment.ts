import { readSettings, type Settings } from "@checkweigh/engine";
import { UsageError } from "../usage-error";
import type { StackOptions } from "./options";

export type Environment = Record<string, string | undefined>;

/** Stand-ins for what only exists once the stack runs, so that all else can be checked before it does. */
export const suppliedLater = {
  DATABASE_URL: "embedded",
  TEMPORAL_ADDRESS: "embedded",
  CHECKWEIGH_DATA: "embedded",
  CHECKWEIGH_URL: "http://127.0.0.1",
  CHECKWEIGH_SECRET: "0".repeat(32),
};

/** The variables with the flags written over them. An empty variable counts as unset. */
export function withOptions(base: Environment, options: StackOptions): Environment {
  const env: Environment = Object.fromEntries(Object.entries(base).filter(([, value]) => value));
  if (options.agents !== undefined) env.CHECKWEIGH_AGENTS = String(options.agents);
  if (options.runner) env.CHECKWEIGH_RUNNER = options.runner;
  if (!options.sandbox) env.CHECKWEIGH_SANDBOX = "false";
  return options.runnerCommand ? withCommandRunner(env, "command", options.runnerCommand) : env;
}

/** Adds a command runner as the default. A command runner of that name keeps its other fields. */
export function withCommandRunner(env: Environment, name: string, command: string): Environment {
  const { CHECKWEIGH_RUNNERS: runners } = checkSettings({
    ...(env.CHECKWEIGH_RUNNERS && { CHECKWEIGH_RUNNERS: env.CHECKWEIGH_RUNNERS }),
  });
  const earlier = runners[name]?.kind === "command" ? runners[name] : {};
  return {
    ...env,
    CHECKWEIGH_RUNNER: name,
    CHECKWEIGH_RUNNERS: JSON.stringify({ ...runners, [name]: { ...earlier, kind: "command", command } }),
  };
}

export function checkSettings(env: Environment): Settings {
  try {
    return readSettings({ ...suppliedLater, ...env });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

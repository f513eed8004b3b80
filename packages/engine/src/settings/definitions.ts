import { HOST_PATTERN } from "@checkweigh/domain";
import { z } from "zod";

export const RunnerName = z.string().regex(/^[a-z][\w-]{0,39}$/, "must be a short lower-case name");

export const Host = z.string().regex(HOST_PATTERN, "must be a host such as example.com or example.com:8443");

/** How a variable that holds a secret is usually named. */
export const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?|AUTH|HEADERS)(_|$)/i;

const runnerFields = {
  /** The most runs at once on one worker. */
  concurrency: z.int().min(1).default(20),
  /** Variables for the program, such as its API key or base URL. */
  env: z.record(z.string(), z.string()).default({}),
  /** Variables to pass on from the worker's own environment. */
  passEnv: z.array(z.string()).default([]),
  /** What it may reach from a sealed sandbox, besides a built-in CLI's provider. */
  hosts: z.array(Host).optional(),
};

const cliFields = {
  model: z.string().optional(),
  args: z.array(z.string()).default([]),
  /** Dollars per million tokens, for a CLI that reports no cost. */
  price: z.strictObject({ input: z.number().min(0), output: z.number().min(0) }).optional(),
  ...runnerFields,
};

export const BUILT_IN = ["claude", "codex", "pi", "gemini", "opencode"] as const;

export const RunnerDefinition = z.discriminatedUnion(
  "kind",
  [
    z.strictObject({ kind: z.literal("command"), command: z.string().min(1), ...runnerFields }),
    z.strictObject({
      kind: z.enum(BUILT_IN),
      /** The program's path; by default its usual name, found on PATH. */
      path: z.string().optional(),
      ...cliFields,
    }),
    /** Any program that speaks the Agent Client Protocol. Its `model` only picks a price. */
    z.strictObject({ kind: z.literal("acp"), path: z.string().min(1), ...cliFields }),
  ],
  { error: `must be one of ${BUILT_IN.join(", ")}, acp or command` },
);
export type RunnerDefinition = z.infer<typeof RunnerDefinition>;

export const McpServerDefinition = z
  .strictObject({
    type: z.literal("stdio", { error: "must be stdio. Reach a remote server through a command" }).optional(),
    command: z.string({ error: "must name the program that is the server" }).min(1),
    args: z.array(z.string()).default([]),
    env: runnerFields.env,
    passEnv: runnerFields.passEnv,
    /** Seals its own sandbox. */
    hosts: runnerFields.hosts,
    /** The agent starts it, so it has the agent's files and network, and the agent can read its variables. */
    insideSandbox: z.boolean().default(false),
  })
  .refine(
    ({ insideSandbox, passEnv, hosts, env }) =>
      !insideSandbox ||
      (passEnv.length === 0 && !hosts && !Object.keys(env).some((name) => SECRET_NAME.test(name))),
    "runs inside the agent's sandbox, so it can have no secret, no passEnv and no hosts of its own",
  );
export type McpServerDefinition = z.infer<typeof McpServerDefinition>;

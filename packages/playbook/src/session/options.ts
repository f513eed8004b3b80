import type { DivergenceError } from "../script/playbook-error";
import type { SessionEvents } from "./events";
import type { Question } from "./question";

export type ToolOutput = string | { text: string; isError?: boolean; details?: unknown };

export interface UI {
  confirm(title: string, message?: string): Promise<boolean>;
  select(title: string, options: string[]): Promise<string | undefined>;
  input(title: string, placeholder?: string): Promise<string | undefined>;
  editor(title: string, prefill?: string): Promise<string | undefined>;
  notify(message: string): void;
}

export interface ToolContext {
  cwd: string;
  /** Aborted when the run fails or a time limit passes. */
  signal: AbortSignal;
  /** Streams a partial result. */
  update(text: string): void;
  ui: UI;
}

export type Tool = (
  params: Record<string, unknown>,
  context: ToolContext,
) => ToolOutput | Promise<ToolOutput>;

/** A fixed output, a function, or a StatefulMock. */
export type MockTool = ToolOutput | Tool | { answer(params: Record<string, unknown>): unknown };

/** A fixed answer, a function, or a StatefulMock. */
export type MockAnswer<Answer> =
  | Answer
  | ((question: Question) => Answer | Promise<Answer>)
  | { answer(question: Question | Record<string, unknown>): unknown };

export interface MockUI {
  confirm?: MockAnswer<boolean>;
  select?: MockAnswer<string | undefined>;
  input?: MockAnswer<string | undefined>;
  editor?: MockAnswer<string | undefined>;
}

export interface Pause {
  error: DivergenceError;
  events: SessionEvents;
  cwd: string;
}

export interface SessionOptions {
  /** Your own tools. They run for real. */
  tools?: Record<string, Tool>;
  /** Paths of pi extensions or pi packages, loaded in this order. Giving it, even empty, runs the session in pi. */
  extensions?: string[];
  /** The tools of pi or of its extensions that run for real. */
  realTools?: string[];
  mockTools?: Record<string, MockTool>;
  mockUI?: MockUI;
  /** `strict`, the default, rejects whatever `lenient` would settle by precedence. */
  mode?: "strict" | "lenient";
  /** Whether a real tool's error fails the test, as by default, or only becomes its result. */
  toolErrors?: "fail" | "capture";
  /** Check each playbook before it runs. True by default. */
  validatePlaybook?: boolean;
  /** Log each action as it is played: to standard error, or to this function. */
  verbose?: boolean | ((line: string) => void);
  /** Hold a diverged run before it rejects: at a breakpoint, or until this function settles. */
  pauseOnError?: boolean | ((pause: Pause) => unknown);
  /** 10,000 by default. */
  toolTimeoutMs?: number;
  /** 30,000 by default. */
  runTimeoutMs?: number;
  /** By default a new temporary folder, which `dispose` removes. */
  cwd?: string;
  /** pi keeps the session in this file, and resumes it if the file exists. By default it stays in memory. */
  sessionFile?: string;
  /** The folder from which pi is looked up in node_modules. By default the working directory. */
  resolvePiFrom?: string;
}

export interface RunOptions {
  /** What the user sends, in order. By default, the text that each turn matches. */
  prompts?: string[];
}

const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export function optionProblems(options: SessionOptions): string[] {
  const problems: string[] = [];
  for (const [key, allowed] of [
    ["mode", ["strict", "lenient"]],
    ["toolErrors", ["fail", "capture"]],
  ] as const) {
    const value = options[key];
    if (value !== undefined && !allowed.some((choice) => choice === value)) {
      problems.push(`${key} is "${value}". Use "${allowed.join('" or "')}".`);
    }
  }
  for (const key of ["toolTimeoutMs", "runTimeoutMs"] as const) {
    const value = options[key];
    if (value !== undefined && !(value >= 1 && value <= MAX_TIMEOUT_MS)) {
      problems.push(`${key} is ${value}. Use a number from 1 to ${MAX_TIMEOUT_MS}.`);
    }
  }
  if (options.sessionFile !== undefined && !options.extensions) {
    problems.push("sessionFile is a file of pi's, but this session does not run in pi. Add extensions.");
  }
  return problems;
}

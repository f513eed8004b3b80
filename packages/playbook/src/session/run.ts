import type { Params, ToolResult } from "../script/actions";
import { quote } from "../script/describe";
import type { Playbook } from "../script/playbook";
import { Player, type Reply, type Take } from "../script/player";
import type { SessionEvent, ToolResultEvent } from "./events";
import type { SessionOptions, ToolContext } from "./options";
import { type HostTools, type Implementation, readOutput, toolProblem } from "./toolbox";

/** What runs the agent's loop: this package's own, or pi. */
export interface Host {
  tools(): HostTools;
  start(): Promise<void>;
  /** Resolves once the agent is idle again. */
  prompt(text: string): Promise<void>;
  close(): Promise<void>;
}

export interface Setting {
  options: SessionOptions;
  cwd: string;
  events: SessionEvent[];
}

/** One playbook played in process: what every host tells, asks and is held to. */
export class Run {
  readonly player: Player;
  readonly options: SessionOptions;
  readonly #setting: Setting;
  #take: Take | undefined;
  #call: { startedAt: number; timer: NodeJS.Timeout } | undefined;

  constructor(script: Playbook, setting: Setting) {
    const { verbose } = setting.options;
    this.player = new Player(script, verbose === true ? (line) => console.error(line) : verbose || undefined);
    this.options = setting.options;
    this.#setting = setting;
    this.player.signal.addEventListener("abort", () => clearTimeout(this.#call?.timer));
  }

  /** Does the work, but rejects as soon as the run diverges or its time is up. */
  async guard(work: () => Promise<void>, limit: number): Promise<void> {
    const { signal } = this.player;
    const timer = setTimeout(() => {
      this.player.diverge(
        "The run timed out.",
        `it to end within runTimeoutMs, ${limit} ms`,
        "it is still going",
      );
    }, limit);
    try {
      await Promise.race([aborted(signal), work()]);
      this.player.assertConsumed();
    } finally {
      clearTimeout(timer);
      clearTimeout(this.#call?.timer);
    }
  }

  record(event: SessionEvent): void {
    this.#setting.events.push(event);
  }

  /** The model's next reply. A prompt that arrives in mid-turn is recorded, and the turn goes on. */
  reply(hosted: HostTools, prompt?: { text: string; system: string }): Reply {
    this.player.signal.throwIfAborted();
    if (prompt) this.record({ kind: "prompt", ...prompt });
    const midTurn = this.#take && this.#take.position < this.#take.turn.actions.length;
    if (!this.#take || (prompt && !midTurn)) this.#take = this.player.begin(prompt?.text ?? "");
    const reply = this.player.next(this.#take);
    for (const text of reply.texts) this.record({ kind: "say", text });
    if (reply.end.kind === "call") this.#startCall(reply.end.tool, paramsObject(reply.end.params), hosted);
    const error = modelErrorOf(reply);
    if (error) this.record({ kind: "modelError", ...error });
    return reply;
  }

  /** Runs a tool from the options. A real one's error is thrown on; a mock's fails the run. */
  async execute(
    tool: string,
    { run, mock }: Implementation,
    params: Record<string, unknown>,
    context: Pick<ToolContext, "ui" | "update">,
  ): Promise<ToolResult> {
    let output: unknown;
    try {
      output = await run(params, { ...context, cwd: this.#setting.cwd, signal: this.player.signal });
    } catch (error) {
      throw mock ? this.player.threw(`The mock of "${tool}"`, error) : error;
    }
    const result = readOutput(output);
    if (result) {
      const { text, isError = false, details } = result;
      return { tool, text, isError, details };
    }
    const [wanted, returned] = ["a string or { text }", quote(output)];
    throw mock
      ? this.player.diverge(
          `The mock of "${tool}" returned the wrong shape: a tool must return ${wanted}.`,
          wanted,
          returned,
        )
      : new TypeError(`A tool must return ${wanted}, but this one returned ${returned}.`);
  }

  async finishCall(result: ToolResult, outcome: ToolResultEvent["outcome"]): Promise<void> {
    if (!this.#call || !this.#take || this.player.signal.aborted) return;
    const { startedAt, timer } = this.#call;
    clearTimeout(timer);
    const durationMs = performance.now() - startedAt;
    this.record({ kind: "toolResult", ...result, outcome, cwd: this.#setting.cwd, durationMs });
    if (
      result.isError &&
      (outcome === "real" || outcome === "invalid") &&
      this.options.toolErrors !== "capture"
    ) {
      const expected = 'a result (set toolErrors to "capture" if the error is what you test)';
      throw this.player.diverge(`The tool "${result.tool}" failed.`, expected, result.text);
    }
    await this.player.receive(this.#take, result);
  }

  #startCall(tool: string, params: Record<string, unknown>, hosted: HostTools): void {
    const problem = toolProblem(tool, this.options, hosted);
    if (problem)
      throw this.player.diverge("A tool cannot be called.", `a real or mock ${quote(tool)}`, problem);
    this.record({ kind: "toolCall", tool, params });
    const { toolTimeoutMs: limit = 10_000 } = this.options;
    const timer = setTimeout(() => {
      this.player.diverge(
        `The tool "${tool}" timed out.`,
        `a result within toolTimeoutMs, ${limit} ms`,
        "none yet",
      );
    }, limit);
    this.#call = { startedAt: performance.now(), timer };
  }
}

/** A copy, so that a tool or hook that changes its parameters leaves the playbook as it was. */
export function paramsObject(params: Params): Record<string, unknown> {
  return typeof params === "string"
    ? { input: params }
    : (JSON.parse(JSON.stringify(params)) as Record<string, unknown>);
}

export function modelErrorOf({ end }: Reply): { status: number; message: string } | undefined {
  if (end.kind === "fail") return { status: end.status, message: end.message };
  if (end.kind !== "usageLimit") return undefined;
  return {
    status: 429,
    message: `The usage limit has been reached. It resets at ${end.resetsAt.toISOString()}.`,
  };
}

export function aborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener("abort", () => resolve(), { once: true });
  });
}

import type { Call, Fail, Hang, Params, ToolResult, UsageLimit, Values } from "./actions";
import { describeAction, describeTurn, messageOf, quote } from "./describe";
import { matches, type Playbook, type Turn, type Usage } from "./playbook";
import { DivergenceError } from "./playbook-error";

export interface BoundCall {
  kind: "call";
  tool: string;
  params: Params;
}

/** One answer of the model: some text, then what ends it. */
export interface Reply {
  texts: string[];
  end: BoundCall | Fail | UsageLimit | Hang | { kind: "stop" };
  usage: Usage;
}

/** One playing of a turn. A repeatable turn has many, each with its own place and values. */
export interface Take {
  readonly turn: Turn;
  readonly values: Values;
  position: number;
  awaited?: Call;
}

/** Plays a playbook for any host, and remembers the first way in which the run diverged. */
export class Player {
  readonly #script: Playbook;
  readonly #log: ((line: string) => void) | undefined;
  readonly #takes: Take[] = [];
  readonly #trace: string[] = [];
  readonly #values: Values = {};
  readonly #divergence = new AbortController();

  constructor(script: Playbook, log?: (line: string) => void) {
    this.#script = script;
    this.#log = log;
  }

  /** Aborts when the run diverges, with the first DivergenceError as its reason. */
  get signal(): AbortSignal {
    return this.#divergence.signal;
  }

  hasBegun(turn: Turn): boolean {
    return this.#takes.some((take) => take.turn === turn);
  }

  turnFor(prompt: string): Turn | undefined {
    return this.#openTurns().find((turn) => {
      try {
        return matches(turn.match, prompt);
      } catch (error) {
        throw this.threw(`The match of ${describeTurn(turn)}`, error);
      }
    });
  }

  begin(prompt: string): Take {
    const turn = this.turnFor(prompt);
    if (!turn) {
      const open = this.#openTurns().map(describeTurn).join(" or ");
      const headline = open ? "No turn matches the prompt." : "The playbook is exhausted.";
      throw this.diverge(headline, open || "no further prompt", `the prompt ${quote(prompt)}`);
    }
    const take = { turn, values: { ...this.#values }, position: 0 };
    this.#takes.push(take);
    this.#note(describeTurn(turn));
    return take;
  }

  next(take: Take): Reply {
    const { actions, usage } = take.turn;
    if (take.position === actions.length) {
      const expected = `${describeTurn(take.turn)} to be over; end it with a say()`;
      throw this.diverge("The playbook is exhausted.", expected, "the model was asked for another reply");
    }
    const texts: string[] = [];
    for (const action of actions.slice(take.position)) {
      const played = action.kind === "call" ? { ...action, params: this.#bind(action, take) } : action;
      take.position += 1;
      this.#note(`  ${describeAction(played)}`);
      if (played.kind === "say") texts.push(played.text);
      else {
        if (played.kind === "call") take.awaited = played;
        return { texts, end: played, usage };
      }
    }
    return { texts, end: { kind: "stop" }, usage };
  }

  async receive(take: Take, result: ToolResult): Promise<void> {
    const callbacks = take.awaited?.callbacks ?? [];
    take.awaited = undefined;
    this.#note(`    ${result.isError ? "error" : "result"} ${quote(result.text)}`);
    for (const { provides, run } of callbacks) {
      try {
        const value = await run(result);
        if (provides !== undefined) take.values[provides] = this.#values[provides] = value;
      } catch (error) {
        throw this.threw(`The after() of ${quote(result.tool)}`, error);
      }
    }
  }

  assertConsumed(): void {
    this.signal.throwIfAborted();
    const remaining = this.#remaining();
    if (remaining[0] === undefined) return;
    const divergence = {
      expected: remaining[0],
      actual: "the run ended",
      trace: [...this.#trace],
      remaining,
    };
    throw new DivergenceError("The playbook was not consumed.", divergence);
  }

  diverge(headline: string, expected: string, actual: string, cause?: unknown): DivergenceError {
    const divergence = { expected, actual, trace: [...this.#trace], remaining: this.#remaining() };
    const error = new DivergenceError(headline, divergence, cause === undefined ? undefined : { cause });
    this.#divergence.abort(error);
    return error;
  }

  threw(what: string, error: unknown): DivergenceError {
    return this.diverge(`${what} threw.`, "it to return", messageOf(error), error);
  }

  #bind(action: Call, take: Take): Params {
    if (typeof action.params !== "function") return action.params;
    const missing = action.dependencies.find((name) => take.values[name] === undefined);
    if (missing !== undefined) {
      throw this.diverge(
        `${describeAction(action)} lacks a dependency.`,
        `a value for "${missing}"`,
        "undefined",
      );
    }
    try {
      return action.params(Object.fromEntries(action.dependencies.map((name) => [name, take.values[name]])));
    } catch (error) {
      throw this.threw(`The parameter function of ${quote(action.tool)}`, error);
    }
  }

  #openTurns(): Turn[] {
    return this.#script.turns.filter((turn) => turn.repeatable || !this.hasBegun(turn));
  }

  #remaining(): string[] {
    return this.#script.turns.flatMap((turn) => {
      const takes = this.#takes.filter((take) => take.turn === turn);
      const left = takes.length === 0 ? turn.actions.map(describeAction) : takes.flatMap(leftOf);
      return left.map((line) => `${describeTurn(turn)}: ${line}`);
    });
  }

  #note(line: string): void {
    this.#trace.push(line);
    this.#log?.(line);
  }
}

function leftOf({ turn, position, awaited }: Take): string[] {
  const callback = awaited?.callbacks.length ? [`the after() of ${describeAction(awaited)}`] : [];
  return [...callback, ...turn.actions.slice(position).map(describeAction)];
}

import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { piHost } from "../pi/pi-host";
import { describeTurn } from "../script/describe";
import { type Playbook, playbook } from "../script/playbook";
import { DivergenceError, ValidationError } from "../script/playbook-error";
import { callsOf, scriptProblems } from "../script/validate";
import { eventsOver, type SessionEvents, type Timing, timingOver } from "./events";
import { optionProblems, type Pause, type RunOptions, type SessionOptions } from "./options";
import { plainHost } from "./plain-host";
import { type Host, Run, type Setting } from "./run";
import { type HostTools, toolProblem } from "./toolbox";

const RUN_TIMEOUT_MS = 30_000;

export interface TestSession {
  readonly cwd: string;
  /** The names of the tools that extensions have registered. */
  readonly extensionTools: string[];
  readonly events: SessionEvents;
  readonly timing: Timing;
  /** Plays a playbook to its end. Rejects if it is invalid, diverges or is not consumed. */
  run(script: Playbook, options?: RunOptions): Promise<void>;
  dispose(): Promise<void>;
}

/** Starts an agent in this process, with a playbook for its model. */
export async function createTestSession(options: SessionOptions = {}): Promise<TestSession> {
  refuse(optionProblems(options));
  const scratch = scratchFolder();
  const setting: Setting = { options, cwd: resolve(options.cwd ?? (await scratch.make("work"))), events: [] };
  const events = eventsOver(setting.events);
  let run = new Run(playbook(), setting);
  let state: "idle" | "running" | "failed" | "disposed" = "idle";
  let host: Host | undefined;
  const { runTimeoutMs = RUN_TIMEOUT_MS } = options;
  // A short limit is meant for a playbook, not for extensions that start up or shut down.
  const lifecycleTimeoutMs = Math.max(runTimeoutMs, RUN_TIMEOUT_MS);

  async function play(script: Playbook, limit: number, work: () => Promise<void>): Promise<void> {
    state = "running";
    try {
      // An extension may have failed in the background since the last run ended.
      run.player.signal.throwIfAborted();
      run = new Run(script, setting);
      await run.guard(work, limit);
      if (state === "running") state = "idle";
    } catch (error) {
      if (state === "running") state = "failed";
      if (error instanceof DivergenceError) await pause(options, { error, events, cwd: setting.cwd });
      throw error;
    }
  }

  async function dispose(): Promise<void> {
    if (state === "disposed") return;
    const wasIdle = state === "idle";
    if (state === "running")
      run.player.diverge("The session was disposed in mid-run.", "run() to be awaited", "dispose()");
    state = "disposed";
    const last = run;
    run = new Run(playbook(), setting);
    try {
      await run.guard(async () => host?.close(), lifecycleTimeoutMs);
      last.player.signal.throwIfAborted();
    } catch (error) {
      // After a failed run, another error would only hide the first.
      if (wasIdle) throw error;
    } finally {
      await scratch.remove();
    }
  }

  try {
    host = options.extensions
      ? await piHost(setting, await scratch.make("pi"), () => run)
      : plainHost(() => run);
    const { start, tools, prompt } = host;
    await play(playbook(), lifecycleTimeoutMs, start);
    return {
      cwd: setting.cwd,
      get extensionTools() {
        return [...tools()].flatMap(([name, source]) => (source === "extension" ? name : []));
      },
      events,
      timing: timingOver(events),
      dispose,
      async run(script, { prompts } = {}) {
        if (state !== "idle") throw new Error(notIdle[state]);
        if (options.validatePlaybook !== false) refuse(problemsOf(script, options, tools()));
        if (!prompts) refuse(promptProblems(script));
        await play(script, runTimeoutMs, async () => {
          for (const text of prompts ?? impliedPrompts(script, run)) {
            run.player.signal.throwIfAborted();
            await prompt(text);
          }
        });
      },
    };
  } catch (error) {
    await dispose();
    throw error;
  }
}

const notIdle = {
  running: "This session is already running a playbook. Await that run, or create another session.",
  failed: "An earlier run of this session failed, so its state is unknown. Create another session.",
  disposed: "This session is disposed. Create another.",
};

function refuse(problems: string[]): void {
  if (problems.length > 0) throw new ValidationError(problems);
}

function problemsOf(script: Playbook, options: SessionOptions, hosted: HostTools): string[] {
  const names = new Set([...callsOf(script).map(({ tool }) => tool), ...(options.realTools ?? [])]);
  return [
    ...scriptProblems(script),
    ...[...names].flatMap((name) => toolProblem(name, options, hosted) ?? []),
  ];
}

function promptProblems({ turns }: Playbook): string[] {
  return turns
    .filter(({ match }) => typeof match !== "string")
    .map((turn) => `${describeTurn(turn)} gives no text to send. Pass { prompts } to run().`);
}

// Lazy, so that a turn which an extension's follow-up has played is not prompted again.
function* impliedPrompts({ turns }: Playbook, { player }: Run): Generator<string> {
  for (const turn of turns) if (typeof turn.match === "string" && !player.hasBegun(turn)) yield turn.match;
}

async function pause({ pauseOnError }: SessionOptions, paused: Pause): Promise<void> {
  if (typeof pauseOnError === "function") await pauseOnError(paused);
  else if (pauseOnError) {
    console.error(paused.error.message);
    // eslint-disable-next-line no-debugger -- Stopping here, with `paused` in scope, is the feature.
    debugger;
  }
}

// Made on first use, so that a session with its own cwd works on a read-only file system.
function scratchFolder(): { make(name: string): Promise<string>; remove(): Promise<void> } {
  let root: string | undefined;
  return {
    async make(name) {
      root ??= await realpath(await mkdtemp(join(tmpdir(), "playbook-")));
      await mkdir(join(root, name));
      return join(root, name);
    },
    remove: async () => (root === undefined ? undefined : rm(root, { recursive: true, force: true })),
  };
}

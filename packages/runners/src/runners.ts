import type { RunEnd, RunnerDefinition, Runners } from "@checkweigh/engine";
import { runCommand } from "./command/command-runner";
import { runScript } from "./command/script";
import type { Host } from "./launch/launcher";
import { reapLaunches } from "./launch/scratch";
import { Slots } from "./launch/slots";

export interface RunnersOptions extends Host {
  definitions: Record<string, RunnerDefinition>;
}

export interface LocalRunners extends Runners {
  /** Ends what a dead worker left running and removes its files. Safe while other runs go on. */
  reapOrphans(): Promise<void>;
}

export function createRunners({ definitions, ...host }: RunnersOptions): LocalRunners {
  const runners = new Map(
    Object.entries(definitions).map(([name, definition]) => [
      name,
      { definition, slots: new Slots(definition.concurrency) },
    ]),
  );
  return {
    async run(name, request) {
      const runner = runners.get(name);
      if (!runner) {
        return notRun(
          "failed",
          `No runner is named ${name}. Pick one of: ${[...runners.keys()].join(", ")}.`,
        );
      }
      const { definition, slots } = runner;
      if (definition.kind !== "command") return notRun("failed", `${definition.kind} is not supported.`);
      const end = await slots.use(request.signal, () => runCommand(host, definition, request));
      return end ?? notRun("cancelled", "Was cancelled before it started.");
    },
    script: (command, request) => runScript(host, command, request),
    reapOrphans: () => reapLaunches(host.stateDir),
  };
}

function notRun(status: "failed" | "cancelled", message: string): RunEnd {
  return { status, message, session: null, usage: { tokens: 0, usd: 0, estimated: false } };
}

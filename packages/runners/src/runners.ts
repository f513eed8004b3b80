import type { RunnerDefinition, Runners } from "@checkweigh/engine";
import pLimit from "p-limit";
import { runAgent } from "./agents/agent-runner";
import { programOf } from "./agents/readiness";
import { collectSessions } from "./agents/state/sessions";
import { runCommand } from "./command/command-runner";
import { runScript } from "./command/script";
import type { Host } from "./launch/launcher";
import { reapLaunches } from "./launch/scratch";
import { inSlot } from "./launch/slots";
import { unknownServers } from "./mcp/servers";
import { notRun } from "./not-run";

export interface RunnersOptions extends Host {
  definitions: Record<string, RunnerDefinition>;
}

export interface LocalRunners extends Runners {
  /** Ends what a dead worker left running and removes its files. Safe while other runs go on. */
  reapOrphans(): Promise<void>;
  /** The runners whose program is on this machine now. */
  installed(): string[];
}

export function createRunners(host: RunnersOptions): LocalRunners {
  const { definitions } = host;
  const runners = new Map(
    Object.entries(definitions).map(([name, definition]) => [
      name,
      { definition, slots: pLimit(definition.concurrency) },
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
      const unknown = unknownServers(host, request);
      if (unknown) return notRun("failed", unknown);
      const { definition, slots } = runner;
      const end = await inSlot(slots, request.signal, () =>
        definition.kind === "command"
          ? runCommand(host, definition, request)
          : runAgent(host, definition, request),
      );
      return end ?? notRun("cancelled", "Was cancelled before it started.");
    },
    script: (command, request) => runScript(host, command, request),
    installed: () =>
      Object.entries(definitions).flatMap(([name, definition]) =>
        definition.kind === "command" || programOf(host.env, definition) ? [name] : [],
      ),
    async reapOrphans() {
      await reapLaunches(host.stateDir);
      await collectSessions(host.stateDir);
    },
  };
}

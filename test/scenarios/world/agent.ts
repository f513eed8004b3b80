import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { NO_USAGE } from "@checkweigh/domain";
import type { RunEnd, Runners, RunRequest } from "@checkweigh/engine";

export interface Turn extends RunRequest {
  runner: string;
  /** How many runs of this role the issue has had, this one included. */
  count: number;
  read(path: string): string;
  /** Null deletes the file. */
  write(path: string, text: string | null): void;
}

/** Returns the run's result; or `{ end }`, to end as a runner would. */
export type Agent = (turn: Turn) => unknown;

export const usualAgent: Agent = ({ role, issue, count, write }) => {
  if (role === "implement") write(`issue-${issue}.txt`, `Work on ${issue}, run ${count}.\n`);
  if (role === "propose") return { proposal: `Proposal ${count} for ${issue}.` };
  return role === "review" ? { verdict: "approve", feedback: "" } : undefined;
};

/** Agents are functions here, and scripts run unsandboxed. The launcher has tests of its own. */
export function functionRunners(agent: () => Agent, turns: Turn[]): Runners {
  return {
    async run(runner, request) {
      const at = (path: string) => join(request.place.path, path);
      const turn: Turn = {
        ...request,
        runner,
        count: 1 + turns.filter(({ role, issue }) => role === request.role && issue === request.issue).length,
        read: (path) => readFileSync(at(path), "utf8"),
        write(path, text) {
          mkdirSync(dirname(at(path)), { recursive: true });
          if (text === null) rmSync(at(path));
          else writeFileSync(at(path), text);
        },
      };
      turns.push(turn);
      const given = (await agent()(turn)) as { end?: Partial<RunEnd> } | undefined;
      const base = { usage: NO_USAGE, session: null };
      if (request.signal.aborted) return { ...base, status: "cancelled", message: "Cancelled." };
      return {
        ...base,
        status: "finished",
        result: given?.end ? undefined : given,
        text: "",
        ...given?.end,
      } as RunEnd;
    },
    script: (command, { place, secrets }) =>
      new Promise((resolve) => {
        execFile(
          "sh",
          ["-c", command],
          { cwd: place.path, env: { PATH: process.env.PATH, ...secrets } },
          (error, stdout, stderr) => resolve({ command, passed: !error, output: stdout + stderr }),
        );
      }),
  };
}

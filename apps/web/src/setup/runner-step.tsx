"use client";
import type { ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Badge } from "@/ui/badge";
import { Code } from "@/ui/empty";
import { Problem } from "@/ui/problem";
import { Step } from "./step";
import { useStep, type SetupState } from "./use-step";

const KINDS = { claude: "Claude Code", codex: "Codex", pi: "Pi", command: "A command of your own" };

export function RunnerStep({ state: { runner, runners, isGiven } }: { state: SetupState }): ReactNode {
  const pick = useStep(client.setup.pickRunner.mutate);
  const chosen = pick.isPending ? pick.variables.name : runner;
  const isUsable = runners.some(({ name, isFound }) => name === chosen && isFound);
  return (
    <Step
      number={2}
      title="Pick the default runner"
      note="The agent CLI that does the work, unless a repository’s policy names another. It uses its own login or API key."
      isDone={isUsable}
    >
      <fieldset
        aria-label="Default runner"
        disabled={isGiven.runner}
        className="card min-w-0 divide-y overflow-hidden"
      >
        {runners.map(({ name, kind, isFound }) => (
          <label key={name} className="flex items-center gap-3 px-4 py-2.5 has-enabled:hover:bg-well/60">
            <input
              type="radio"
              name="runner"
              checked={name === chosen}
              onChange={() => pick.mutate({ name })}
              className="size-4 shrink-0 accent-solid"
            />
            <span className="min-w-0 flex-1">
              <span className="font-medium">{name}</span>{" "}
              <span className="ml-1 text-[13px] text-soft">{KINDS[kind]}</span>
            </span>
            {kind !== "command" &&
              (isFound ? <Badge tone="good">Installed</Badge> : <Badge>Not found</Badge>)}
          </label>
        ))}
      </fieldset>
      {pick.error && <Problem>{messageOf(pick.error)}</Problem>}
      {!isUsable && (
        <p className="text-[13px] text-warn">
          {chosen} is not on this server’s PATH. Pick another, or install it wherever the workers run.
        </p>
      )}
      {isGiven.runner && (
        <p className="text-[13px] text-soft">
          The server sets this, by <Code>--runner</Code> or <Code>CHECKWEIGH_RUNNER</Code>.
        </p>
      )}
    </Step>
  );
}

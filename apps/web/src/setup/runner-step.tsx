"use client";
import type { ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Told } from "@/text/told";
import { Badge } from "@/ui/badge";
import { Code } from "@/ui/empty";
import { Problem } from "@/ui/problem";
import { Choice } from "./choice";
import { Step } from "./step";
import { useStep, type SetupState } from "./use-step";

const KINDS = {
  claude: "Claude Code",
  codex: "Codex",
  pi: "Pi",
  gemini: "Gemini CLI",
  opencode: "opencode",
  acp: "An ACP agent of your own",
  command: "A command of your own",
};

const BADGES = {
  ready: <Badge tone="good">Ready</Badge>,
  noLogin: <Badge tone="warn">No login</Badge>,
  notFound: <Badge>Not found</Badge>,
};

export function RunnerStep({ state: { runner, runners, isGiven } }: { state: SetupState }): ReactNode {
  const pick = useStep(client.setup.pickRunner.mutate);
  const chosen = pick.isPending ? pick.variables.name : runner;
  const found = runners.find(({ name }) => name === chosen);
  const isUsable = found?.status === "ready";
  const trouble = isUsable ? found.advice : found?.detail;
  return (
    <Step
      number={2}
      title="Pick the default runner"
      note="The agent CLI that does the work, unless a repository’s policy names another. It needs its own login or API key, which is looked for on this server and not tried."
      isDone={isUsable}
    >
      <fieldset
        aria-label="Default runner"
        disabled={isGiven.runner}
        className="card min-w-0 divide-y overflow-hidden"
      >
        {runners.map(({ name, kind, status }) => (
          <Choice
            key={name}
            group="runner"
            title={name}
            note={KINDS[kind]}
            isChosen={name === chosen}
            onChoose={() => pick.mutate({ name })}
          >
            {kind !== "command" && BADGES[status]}
          </Choice>
        ))}
      </fieldset>
      {pick.error && <Problem>{messageOf(pick.error)}</Problem>}
      {trouble && (
        <p className="text-[13px] break-words text-warn">
          <Told>{trouble}</Told>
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

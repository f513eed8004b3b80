"use client";
import type { ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Code } from "@/ui/empty";
import { Problem } from "@/ui/problem";
import { Choice } from "./choice";
import { Step } from "./step";
import { useStep, type SetupState } from "./use-step";

export function NetworkStep({
  state: { sealing, runner, runners, isGiven },
}: {
  state: SetupState;
}): ReactNode {
  const pick = useStep(client.setup.setSealing.mutate);
  const isSealed = pick.isPending ? pick.variables.isSealed : sealing.isOn;
  const worksSealed = runners.find(({ name }) => name === runner)?.worksSealed;
  return (
    <Step
      number={3}
      title="Choose what agents can reach"
      note="For agents, set-up and tests. A repository whose policy lists its own hosts is always sealed, with those."
      isDone={!isSealed || Boolean(worksSealed)}
    >
      <fieldset
        aria-label="Network"
        disabled={isGiven.sealing}
        className="card min-w-0 divide-y overflow-hidden"
      >
        <Choice
          group="network"
          title="Sealed"
          note={
            isGiven.sealing
              ? "The agent’s model, and the hosts that the server lists."
              : "The agent’s model and the public package registries. An API key stays outside the sandbox."
          }
          isChosen={isSealed}
          isDisabled={sealing.obstacle !== null}
          onChoose={() => pick.mutate({ isSealed: true })}
        />
        <Choice
          group="network"
          title="Open"
          note="Any host, this machine and its private network included."
          isChosen={!isSealed}
          onChoose={() => pick.mutate({ isSealed: false })}
        />
      </fieldset>
      {pick.error && <Problem>{messageOf(pick.error)}</Problem>}
      {sealing.obstacle && <p className="text-[13px] text-soft">{sealing.obstacle}</p>}
      {isSealed && !worksSealed && (
        <p className="text-[13px] text-warn">
          Sealed, {runner} could not reach a model. List its provider in that runner’s <Code>hosts</Code>.
        </p>
      )}
      {isGiven.sealing && (
        <p className="text-[13px] text-soft">
          The server sets this, by <Code>CHECKWEIGH_SEALED</Code>.
        </p>
      )}
    </Step>
  );
}

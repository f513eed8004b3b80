import {
  checkCommand,
  describeCommand,
  isInEffect,
  predict,
  riskOfCommand,
  undoOf,
  withoutIncidentals,
  type Command,
} from "../../rules/commands/catalog";
import { fitToForge } from "../../rules/commands/fit";
import type { Policy } from "../../rules/policy/policy";
import { highest, type Finding } from "../../rules/risk/risk";
import type { StateTree } from "../../rules/verify/tree";
import { hashOf } from "../../words/hash";
import type { Branch } from "../../words/snapshot/repository";
import type { NoTerms, Terms } from "../terms";
import type { Snapshot } from "./input";
import type { Decision, Plan } from "./plan";

export type PlanDraft<T extends Terms> = Pick<Plan<T>, "transition" | "summary"> &
  Partial<
    Pick<
      Plan<T>,
      | "notes"
      | "facts"
      | "restsOn"
      | "agent"
      | "takesTurn"
      | "approvedBy"
      | "openToWriters"
      | "change"
      | "offered"
    >
  > & {
    /** Falsy entries are left out, so that a condition can stand in the list. */
    commands?: (Command | false | null | undefined)[];
    findings?: Finding[];
  };

/** Works out a plan's risk, outcomes, undo and hash from its commands. */
export function buildPlan<T extends Terms = NoTerms>(
  before: StateTree,
  { policy, snapshot }: { policy: Policy; snapshot: Snapshot & { branch?: Branch | null } },
  draft: PlanDraft<NoInfer<T>>,
): Decision<T> {
  const { transition, summary, facts = [], restsOn = {} } = draft;
  const wanted = (draft.commands ?? [])
    .flatMap((command) => (command ? [checkCommand(command)] : []))
    // What carries a marker is made once, also when its step is tried again.
    .filter((command) => !("marker" in command && isInEffect(command, before)))
    // Deleting the branch would close another pull request.
    .filter((command) => !(command.kind === "git.deleteBranch" && snapshot.branch?.isTargeted));
  const { commands, ...fitted } = fitToForge(wanted, snapshot.repository.capabilities);
  const notes = [...(draft.notes ?? []), ...fitted.notes];
  const findings = [...(draft.findings ?? []), ...fitted.findings];
  const risky = commands
    .map((command): Finding => ({
      code: command.kind,
      risk: riskOfCommand(command, policy),
      message: describeCommand(command),
    }))
    .filter(({ risk }) => risk !== "safe");
  const reasons = [...findings, ...risky];
  const risk = highest(reasons.map((reason) => reason.risk));
  const undos = commands.map((command) => ({ command, undo: undoOf(command, before) }));

  const plan: Plan<T> = {
    transition,
    summary,
    commands,
    notes,
    risk,
    reasons,
    canRun: !findings.some(({ fatal }) => fatal),
    outcomes: predict(commands, before),
    restsOn,
    hash: hashOf({ transition, risk, restsOn, commands: commands.map(withoutIncidentals) }),
    facts,
    undo: {
      commands: undos.toReversed().flatMap(({ undo }) => undo ?? []),
      lasting: undos.filter(({ undo }) => !undo).map(({ command }) => describeCommand(command)),
    },
    agent: draft.agent ?? null,
    agentLimit: policy.limits.agents,
    takesTurn: draft.takesTurn ?? false,
    approvedBy: draft.approvedBy ?? null,
    ...(draft.openToWriters && { openToWriters: draft.openToWriters }),
    change: draft.change ?? null,
    ...(draft.offered && { offered: draft.offered }),
  };
  return { kind: "plan", plan };
}

import { approverOf } from "../rules/risk/risk";
import { refuse, type Actor, type Refusal } from "../words/decider";
import { hasRole, type Role } from "../words/role";
import type { ItemEvent } from "./events";
import type { Reasoned } from "./facts";
import { supersede } from "./gate";
import { entryOf } from "./inbox";
import type { ItemKind } from "./kind";
import { isActive, noticeOf } from "./life";
import type { Snapshot } from "./plan/input";
import type { Hold, ItemState } from "./state";
import { isAtGate, isUnderWay, type Step } from "./step";
import type { NoTerms, Terms } from "./terms";
import type { Verb } from "./verbs";

interface Answer {
  entry: string | null;
  verb: Verb;
  text: string;
}

export const MAX_ANSWER_LENGTH = 20_000;

export function lacksRole(actor: Actor, needed: Role): Refusal | null {
  if (actor.kind === "person" && hasRole(actor.role, needed)) return null;
  return refuse("forbidden", `That takes the ${needed} role.`);
}

export function decideAnswer<Work, T extends Terms>(
  kind: ItemKind<Snapshot, Work, T>,
  state: ItemState<Work, T>,
  answer: Answer,
  actor: Actor,
): ItemEvent<T>[] | Refusal {
  const { verb, text } = answer;
  const refusal = lacksRole(actor, "operator");
  if (refusal) return refusal;
  if (text.length > MAX_ANSWER_LENGTH)
    return refuse("invalid", `The text is over ${MAX_ANSWER_LENGTH} characters.`);
  const said: Reasoned = text ? { reason: text } : {};
  if (answer.entry === null) return decideControl(state, verb, actor, said);

  const entry = entryOf(state);
  if (entry?.id !== answer.entry) {
    const { lastAnswer, setAside } = state;
    if ([setAside?.step?.id, setAside?.wait?.id].includes(answer.entry))
      return refuse(
        "stale",
        `${answer.entry} is set aside while a comment is answered. It will be back in the inbox.`,
      );
    const why =
      lastAnswer?.id === answer.entry ? `${lastAnswer.by} has already decided it` : "the item has moved on";
    return refuse("stale", `${answer.entry} is stale: ${why}.`);
  }
  if (!entry.verbs.includes(verb)) {
    return refuse("invalid", `${verb} is no answer to ${entry.id}. It takes: ${entry.verbs.join(", ")}.`);
  }

  let events: ItemEvent<T>[] | Refusal;
  if (entry.kind === "approval" && state.step) events = decideApproval(state.step, verb, text, actor);
  else if ((verb === "abandon" && entry.kind !== "proposal") || entry.kind === "stuck")
    events = decideControl(state, verb, actor, said);
  else if (entry.kind === "diverged" && state.hold) events = decideHold(kind, state, state.hold, verb, said);
  else if (entry.kind === "proposal" && verb === "approve" && lacksRole(actor, "approver")) {
    events = refuse("forbidden", "Approving a proposal takes the approver role.");
  } else events = kind.answer?.(state, { verb, text, by: actor.name }) ?? [];
  return "refused" in events ? events : [{ type: "inbox.answered", id: entry.id, verb }, ...events];
}

function decideApproval(
  { plan }: Step,
  verb: Verb,
  text: string,
  actor: Actor,
): ItemEvent<NoTerms>[] | Refusal {
  const decision = { by: actor.name, reason: text || null };
  if (verb === "reject") return [{ type: "step.rejected", ...decision }];
  const refusal = lacksRole(actor, approverOf(plan.risk) ?? "operator");
  if (refusal) return refusal;
  if (plan.risk === "critical" && !text)
    return refuse("invalid", "Approving a Critical plan takes a written reason.");
  return [{ type: "step.approved", ...decision }];
}

function decideHold<Work, T extends Terms>(
  kind: ItemKind<Snapshot, Work, T>,
  state: ItemState<Work, T>,
  hold: Hold<T>,
  verb: Verb,
  said: Reasoned,
): ItemEvent<T>[] | Refusal {
  switch (verb) {
    case "accept":
      return [
        ...supersede(state),
        { type: "hold.resolved", choice: verb, ...said },
        ...hold.step.plan.facts.filter(({ type }) => !kind.mustBeSeen?.includes(type)),
      ];
    case "verifyAgain":
    case "retry":
    case "rollback":
      return [...supersede(state), { type: "hold.resolved", choice: verb, ...said }];
    default:
      return refuse("invalid", `${verb} does not end a hold.`);
  }
}

function decideControl(
  state: ItemState,
  verb: Verb,
  actor: Actor,
  said: Reasoned,
): ItemEvent<NoTerms>[] | Refusal {
  if (verb === "dismiss" && noticeOf(state)) return [];
  if (!isActive(state) && !state.hold && !(verb === "retry" && state.errors))
    return refuse("wrongState", `#${state.key.number} is not being worked on.`);
  switch (verb) {
    case "retry":
      if (state.hold) return [...supersede(state), { type: "hold.resolved", choice: verb, ...said }];
      return [
        ...(state.wait && !isAtGate(state.step) ? [{ type: "item.idle" } as const] : []),
        { type: "item.retried", ...said },
      ];
    case "stop":
      return [
        ...(isUnderWay(state.step) ? [] : supersede(state)),
        { type: "item.parked", summary: `Stopped by ${actor.name}.`, needsAttention: false, ...said },
      ];
    case "abandon":
      return [...supersede(state), { type: "item.finished", outcome: "abandoned", notice: null, ...said }];
    default:
      return refuse("invalid", `${verb} needs the id of an inbox entry.`);
  }
}

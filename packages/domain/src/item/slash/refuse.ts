import type { Command } from "../../rules/commands/catalog";
import type { ItemState } from "../state";
import type { PlanDraft } from "../plan/build";
import { asCourtesy } from "../plan/courtesy";
import { record, type Decision } from "../plan/plan";
import { refusalMarker } from "./answered";
import type { Slash } from "./slash";

export interface Replier {
  state: ItemState;
  comment(message: { marker: string; body: string; about: string }): Command;
  build(draft: PlanDraft): Decision;
}

export function replyWhyNot(
  { name, comment }: Slash,
  why: string,
  replier: Replier,
  alsoHandled: string[] = [],
): Decision {
  const ids = [comment.id, ...alsoHandled];
  const reply = replier.build({
    transition: "refuseCommand",
    summary: `Tell ${comment.author.login} why /${name} was not done`,
    commands: [
      replier.comment({
        marker: refusalMarker(comment),
        body: `\`/${name}\` was not done: ${why}`,
        about: `why /${name} was not done`,
      }),
    ],
    facts: [{ type: "input.handled", ids }],
  });
  return asCourtesy(replier.state, ids, reply);
}

/** An outsider is told once, so that nobody can make us fill a thread or spend the write quota. */
export function refuseOutsider(slash: Slash, replier: Replier): Decision {
  const told = `told-${slash.comment.author.login}`;
  if (slash.isFromToldOutsider || replier.state.handled.includes(told))
    return record({ type: "input.handled", ids: [slash.comment.id] });
  return replyWhyNot(slash, "it takes write access to this repository.", replier, [told]);
}

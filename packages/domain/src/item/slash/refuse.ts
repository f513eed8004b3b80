import type { Command } from "../../rules/commands/catalog";
import { handledIds, isHandled, markHandled, recordId, type HandledId } from "../handled";
import type { Message } from "../kind";
import type { PlanDraft } from "../plan/build";
import { asCourtesy } from "../plan/courtesy";
import { record, type Decision } from "../plan/plan";
import type { ItemState } from "../state";
import type { NoTerms, Terms } from "../terms";
import { refusalMarker } from "./answered";
import type { Slash } from "./slash";

/** An outsider who has been told that commands take write access. */
const toldId = handledIds("told");

export interface Replier<T extends Terms> {
  state: ItemState;
  comment(message: Message): Command;
  build(draft: PlanDraft<NoTerms>): Decision<T>;
}

export function replyWhyNot<T extends Terms>(
  { name, comment }: Pick<Slash, "name" | "comment">,
  why: string,
  replier: Replier<T>,
  alsoHandled: HandledId[] = [],
): Decision<T> {
  const ids = [recordId(comment), ...alsoHandled];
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
    facts: [markHandled(...ids)],
  });
  return asCourtesy(replier.state, ids, reply);
}

/** An outsider is told once, so that nobody can make us fill a thread or spend the write quota. */
export function refuseOutsider<T extends Terms>(slash: Slash, replier: Replier<T>): Decision<T> {
  const told = toldId(slash.comment.author.login);
  if (slash.isFromToldOutsider || isHandled(replier.state, told))
    return record(markHandled(recordId(slash.comment)));
  return replyWhyNot(slash, "it takes write access to this repository.", replier, [told]);
}

import type { Command } from "../../rules/commands/catalog";
import type { Repository } from "../../words/snapshot/repository";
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

export function whyNotObeyed({ writersAreListed }: Repository): string {
  const why = "it takes write access to this repository.";
  return writersAreListed
    ? `${why} This forge does not tell Checkweigh who has that in an organization's repository, so only the writers listed in Checkweigh's Settings count. An admin can add you there.`
    : why;
}

/**
 * An outsider is told once, so that nobody can make us fill a thread or spend the write quota. Those of `pending` that
 * get no reply are all set aside at once, so that a flood of them takes one turn of the planner.
 */
export function refuseOutsider<T extends Terms>(
  slash: Slash,
  pending: Slash[],
  replier: Replier<T>,
  repository: Repository,
): Decision<T> {
  if (slash.comment.wasWriters) {
    const why =
      "the comment has been edited, and this forge does not tell by whom. Give the command in a new comment.";
    return replyWhyNot(slash, why, replier);
  }
  const getsNoReply = ({ comment: { author, wasWriters }, isFromToldOutsider }: Slash): boolean =>
    !author.canWrite && !wasWriters && (isFromToldOutsider || isHandled(replier.state, toldId(author.login)));
  if (getsNoReply(slash))
    return record(markHandled(...pending.filter(getsNoReply).map(({ comment }) => recordId(comment))));
  return replyWhyNot(slash, whyNotObeyed(repository), replier, [toldId(slash.comment.author.login)]);
}

import { markerOf } from "../../rules/marks/markers";
import { elapsed, SECOND } from "../../words/instant";
import type { Comment } from "../../words/snapshot/people";
import { handledIds, isHandled } from "../handled";
import type { Decision } from "../plan/plan";
import type { ItemState } from "../state";
import type { Terms } from "../terms";
import { wasRefused } from "./answered";
import { replyWhyNot, type Replier } from "./refuse";
import { parseSlash, SLASH_COMMANDS, slashWordOf, type Slash } from "./slash";

type Mistyped = Pick<Slash, "name" | "comment">;

/** A word of which people have been told that it is no command of ours. */
const mistypedId = handledIds("mistyped");

/** A writer's comment since the start that reads as a command, and is none. Each word counts once, as it may be another bot's. */
export function findMistyped(comments: Comment[], state: ItemState): Mistyped | null {
  for (const comment of comments) {
    const { author, body, createdAt } = comment;
    const name = slashWordOf(body);
    if (!name || parseSlash("issue", body) || !author.canWrite || author.isBot || markerOf(comment)) continue;
    // The forge's times are whole seconds.
    const isEarlier = elapsed(createdAt, state.startedAt ?? createdAt) >= SECOND;
    if (!isEarlier && !isHandled(state, mistypedId(name)) && !wasRefused(comment, comments))
      return { name, comment };
  }
  return null;
}

export function answerMistyped<T extends Terms>(mistyped: Mistyped, replier: Replier<T>): Decision<T> {
  const commands = SLASH_COMMANDS.issue.map((name) => `\`/${name}\``).join(", ");
  const why = `Checkweigh has no such command. It takes ${commands}.`;
  return replyWhyNot(mistyped, why, replier, [mistypedId(mistyped.name)]);
}

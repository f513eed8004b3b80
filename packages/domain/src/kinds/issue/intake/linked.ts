import { authorText } from "../../../rules/body/parse";
import { fromMaintainer, paragraphs, untrusted } from "../../../rules/prompts/parts";
import { keptComments, quoteComments } from "../../../rules/prompts/task";
import { MOST_FILES } from "../../../rules/runs/sources";
import type { Instant } from "../../../words/instant";
import type { Capabilities } from "../../../words/snapshot/capabilities";
import type { LinkedIssue } from "../../../words/snapshot/issue";
import { counted } from "../../../words/text/counted";
import { imagesIn } from "../../../words/text/references";
import type { Pinned } from "./state";
import { commentsAsOf, isByMaintainer, isTrusted, mayFollow, textAsOf } from "./text";

/**
 * What an agent may see of a linked issue: as of its own, nothing that a stranger wrote after `acceptedAt`. `pinned` is
 * its text as a writer accepted it, if one has.
 */
export function linkedText(
  linked: LinkedIssue,
  acceptedAt: Instant,
  { editHistory }: Pick<Capabilities, "editHistory">,
  pinned: Pinned | null = null,
): { text: string; images: string[] } | { withheld: string } {
  const { number, author, isPull, state, earlierComments } = linked;
  if (!isTrusted(author) && mayFollow(linked.createdAt, acceptedAt))
    return { withheld: "Someone without write access opened it after this work was accepted." };

  // With no edit history, a stranger's text is known to be the accepted one only if nothing has changed since.
  const isKnown = editHistory || isTrusted(author) || !mayFollow(linked.updatedAt, acceptedAt);
  const unknown = { title: pinned?.title ?? null, body: pinned?.body ?? null };
  const seen = isKnown ? textAsOf(linked, acceptedAt) : unknown;
  const body = seen.body !== null ? authorText(seen.body) : null;
  const comments = commentsAsOf(linked.comments, acceptedAt);
  // An agent wrote our own pull requests, though a maintainer's token may have opened them.
  const quote = isByMaintainer(linked) && !(isPull && linked.byViewer) ? fromMaintainer : untrusted;
  const text = paragraphs(
    quote(
      `${isPull ? "Pull request" : "Issue"} #${number}, ${state}, by ${author.login}`,
      paragraphs(seen.title, body?.trim()),
    ),
    (body === null || seen.title === null) &&
      "Its title or its description is left out: a stranger may have changed it after this work was accepted.",
    earlierComments > 0 && `Not read: its oldest ${counted(earlierComments, "comment")}.`,
    ...quoteComments(comments),
  );
  const shown = [body ?? "", ...keptComments(comments).map((comment) => comment.body)];
  return { text: `${text}\n`, images: shown.flatMap(imagesIn).slice(0, MOST_FILES) };
}

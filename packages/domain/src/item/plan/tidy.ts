import type { CommandOf } from "../../rules/commands/catalog";
import type { ItemState } from "../state";
import type { PlanDraft } from "./build";
import { asCourtesy } from "./courtesy";
import type { Decision } from "./plan";
import type { Comment } from "../../words/snapshot/people";
import { markedComments } from "../../rules/marks/markers";

type Deletion = CommandOf<"github.deleteComment">;

/** Deletes the later copies of our own comments. Null if there are none. */
export function tidyComments(
  state: ItemState,
  places: [Deletion["on"], Comment[]][],
  build: (draft: PlanDraft) => Decision,
): Decision | null {
  const commands = places.flatMap(([on, comments]) =>
    markedComments(comments)
      .filter(({ isCopy, marker }) => isCopy && !state.handled.includes(marker))
      .map(({ comment, marker }): Deletion => ({
        kind: "github.deleteComment",
        commentId: comment.id,
        marker,
        on,
      })),
  );
  if (commands.length === 0) return null;
  const ids = commands.map(({ marker }) => marker);
  const facts = [{ type: "input.handled" as const, ids }];
  return asCourtesy(
    state,
    ids,
    build({ transition: "tidy", summary: "Remove what a late write doubled", commands, facts }),
  );
}

import type { CommandOf } from "../../rules/commands/catalog";
import { markedComments } from "../../rules/marks/markers";
import type { Comment } from "../../words/snapshot/people";
import { isHandled, markerId, markHandled } from "../handled";
import type { ItemState } from "../state";
import { isStatusMarker } from "../status/record";
import type { NoTerms, Terms } from "../terms";
import type { PlanDraft } from "./build";
import { asCourtesy } from "./courtesy";
import type { Decision } from "./plan";

type Deletion = CommandOf<"github.deleteComment">;

/** Deletes the later copies of our own comments. Null if there are none. */
export function tidyComments<T extends Terms>(
  state: ItemState,
  places: [Deletion["on"], Comment[]][],
  build: (draft: PlanDraft<NoTerms>) => Decision<T>,
): Decision<T> | null {
  const commands = places.flatMap(([on, comments]) =>
    markedComments(comments)
      .filter(
        ({ isCopy, marker }) => isCopy && !isStatusMarker(marker) && !isHandled(state, markerId(marker)),
      )
      .map(({ comment, marker }): Deletion => ({
        kind: "github.deleteComment",
        commentId: comment.id,
        marker,
        on,
      })),
  );
  if (commands.length === 0) return null;
  const ids = commands.map(({ marker }) => markerId(marker));
  const facts = [markHandled(...ids)];
  return asCourtesy(
    state,
    ids,
    build({ transition: "tidy", summary: "Remove what a late write doubled", commands, facts }),
  );
}

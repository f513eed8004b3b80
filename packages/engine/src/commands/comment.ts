import { withMarker, type CommandOf } from "@checkweigh/domain";
import type { Scope } from "./scope";

/** These need no step, so the status comment is written by them too. */
export function writeComment(
  command: CommandOf<"github.comment" | "github.editComment" | "github.deleteComment">,
  { forge }: Pick<Scope, "forge">,
): Promise<string | void> {
  if (command.kind === "github.deleteComment") return forge.deleteComment(command.commentId, command.on);
  const body = withMarker(command.body, command.marker);
  return command.kind === "github.comment"
    ? forge.comment(command.issue, body)
    : forge.editComment(command.commentId, body);
}

import { markHandled, recordId } from "../../item/handled";
import type { Observation } from "../../item/plan/input";
import { refuseOutsider, replyWhyNot, type Replier } from "../../item/slash/refuse";
import { isVerdict, pendingSlashes, type Slash } from "../../item/slash/slash";
import type { BranchReading } from "../../words/snapshot/issue";
import { trainStep, type TrainInput } from "./snapshot";
import type { TrainDecision, TrainTerms } from "./work";

export function slashesOf({ snapshot, state, now }: Observation<BranchReading>): Slash[] {
  return pendingSlashes("issue", snapshot.pull?.comments ?? [], state, now).filter(
    (slash) => !isVerdict(slash),
  );
}

/** A train's pull request takes `/stop` and `/retry`. */
export function planSlash(input: TrainInput): TrainDecision | null {
  const { pull } = input.snapshot;
  const [slash] = slashesOf(input);
  if (!pull || !slash) return null;
  const { name, comment } = slash;
  const { login, canWrite } = comment.author;
  const replier: Replier<TrainTerms> = {
    state: input.state,
    comment: (message) => ({ kind: "github.comment", issue: pull.number, ...message }),
    build: (draft) => trainStep(input, draft),
  };
  if (!canWrite) return refuseOutsider(slash, replier);
  if (name !== "stop" && name !== "retry")
    return replyWhyNot(
      slash,
      "a train takes `/approve`, `/reject`, `/stop` and `/retry`. Say it on the issue that it is for.",
      replier,
    );
  return trainStep(input, {
    transition: "acceptCommand",
    summary: `Take /${name} from ${login}`,
    commands: [{ kind: "github.react", subjectId: comment.id, to: `/${name}` }],
    facts: [
      markHandled(recordId(comment)),
      name === "stop"
        ? { type: "item.parked", summary: `Stopped by ${login}. /retry goes on.`, needsAttention: false }
        : { type: "item.retried" },
    ],
  });
}

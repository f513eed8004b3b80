import { markHandled, recordId } from "../item/handled";
import type { ItemKind, Message } from "../item/kind";
import type { PlanDraft } from "../item/plan/build";
import type { Observation } from "../item/plan/input";
import type { Decision } from "../item/plan/plan";
import type { Veto } from "../item/plan/veto";
import { refuseOutsider, replyWhyNot, type Replier } from "../item/slash/refuse";
import { isVerdict, pendingSlashes, stopsAmong, writersAsking, type Slash } from "../item/slash/slash";
import type { Terms } from "../item/terms";
import type { Command } from "../rules/commands/catalog";
import { markedComments } from "../rules/marks/markers";
import { branchNodes } from "../rules/verify/nodes";
import type { TreeNode } from "../rules/verify/tree";
import type { BranchReading } from "../words/snapshot/issue";
import { holdsAmong } from "./hold-label";

// What trains and reverts share: each is only a branch and a pull request of Checkweigh's own, with no issue.

export function pullRequestNode(reading: BranchReading, number: number): TreeNode {
  const comments = reading.pull?.comments ?? [];
  const markers = markedComments(comments).map(({ marker }) => marker);
  const reactions = comments.flatMap(({ id, viewerReacted }) => (viewerReacted ? [id] : []));
  return { number, ...branchNodes(reading), markers, reactions };
}

function slashesOf({ snapshot, state, now }: Observation<BranchReading>): Slash[] {
  return pendingSlashes("issue", snapshot.pull?.comments ?? [], state, now).filter(
    (slash) => !isVerdict(slash),
  );
}

export function objectionsOnPull(input: Observation<BranchReading>): Veto[] {
  return [...stopsAmong(slashesOf(input)), ...holdsAmong(input.policy, input.snapshot.pull)];
}

function commentOnPull({ pull }: BranchReading, message: Message): Command | null {
  return pull && { kind: "github.comment", issue: pull.number, ...message };
}

/** The part of such a kind that follows from people reaching it only through its pull request. */
export const ON_OWN_PULL = {
  mark: ({ pull }) => ({
    updatedAt: pull?.updatedAt ?? new Date(0).toISOString(),
    entries: [],
    editedAt: null,
  }),
  // Only a person closes or merges its pull request in the middle of another step.
  isPersonsDoing: ({ path, expected }, _step, { pull }) =>
    path.endsWith(".isQueued")
      ? // The queue merged it before it could be taken out.
        expected === false && pull?.state === "merged"
      : /\.(state|hasPR)$/.test(path) && expected !== "merged" && pull !== null && pull.state !== "open",
  priority: () => 0,
  comment: commentOnPull,
  conversations: ({ snapshot: { pull } }) => (pull ? [pull] : []),
  objections: objectionsOnPull,
  interruption: () => null,
  retryRequests: (input) => writersAsking(slashesOf(input), "retry"),
} satisfies Partial<ItemKind<BranchReading>>;

/** Such a pull request takes `/stop` and `/retry`. */
export function planPullSlash<T extends Terms>(
  input: Observation<BranchReading>,
  build: (draft: PlanDraft<T>) => Decision<T>,
): Decision<T> | null {
  const { state, snapshot } = input;
  const { pull } = snapshot;
  const slashes = slashesOf(input);
  const [slash] = slashes;
  if (!pull || !slash) return null;
  const { name, comment } = slash;
  const { login, canWrite } = comment.author;
  const replier: Replier<T> = {
    state,
    comment: (message) => ({ kind: "github.comment", issue: pull.number, ...message }),
    build,
  };
  if (!canWrite) return refuseOutsider(slash, slashes, replier, snapshot.repository);
  if (name !== "stop" && name !== "retry")
    return replyWhyNot(
      slash,
      `a ${state.key.kind} takes \`/approve\`, \`/reject\`, \`/stop\` and \`/retry\`. Say it on the issue that it is for.`,
      replier,
    );
  return build({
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

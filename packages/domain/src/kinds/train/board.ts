import { record, stuck, wait } from "../../item/plan/plan";
import { elapsed, isAfter, MINUTE, plus, SECOND } from "../../words/instant";
import type { Boarded, TrainInput } from "./snapshot";
import { aboard, type TrainDecision } from "./work";

export const MAX_MEMBERS = 50;
/** How long the doors stay open for issues whose checks are about to end. */
const BOARDING = 30 * SECOND;
const REBUILDS_WITHOUT_ASKING = 2;

export function planBoarding({ snapshot, state, now }: TrainInput): TrainDecision {
  const free = snapshot.passengers.filter(({ train }) => train === null);
  const closesAt = plus(state.startedAt ?? now, BOARDING);
  // One that is green and still on the last train is about to get off it.
  const isComing = snapshot.passengers.some(
    ({ isSettling, train, greenHead }) => isSettling || (train !== null && greenHead !== null),
  );
  if (isComing && isAfter(closesAt, now)) {
    return wait({
      reason: "members",
      summary: "Boarding: some landed issues are finishing their checks.",
      patienceMs: 10 * MINUTE,
      until: plus(now, SECOND),
    });
  }
  const members = free
    .flatMap(({ greenHead, ...passenger }) => (greenHead ? [{ ...passenger, head: greenHead }] : []))
    .sort((a, b) => elapsed(b.landedAt, a.landedAt) || a.issue - b.issue)
    .slice(0, MAX_MEMBERS)
    .map(({ issue, title, pull, head }) => ({ issue, title, pull, head }));
  return record({ type: "train.boarded", base: snapshot.repository.defaultSha, members });
}

/** Keeps the train in step with its members and its base. Null when it is. */
export function planUpkeep(input: Boarded): TrainDecision | null {
  const { snapshot, state, policy, lineup } = input;
  const { defaultSha, defaultBranch } = snapshot.repository;
  const members = aboard(lineup).map((member) => ({
    ...member,
    now: snapshot.passengers.find(({ issue }) => issue === member.issue),
  }));

  const gone = members.find(({ now }) => !now?.head || (!now.greenHead && !now.isSettling));
  if (gone)
    return record({
      type: "train.left",
      issue: gone.issue,
      status: "dropped",
      detail: "It is no longer ready to merge.",
    });
  // Each must know that it is aboard, or it could miss the train's verdict and board the next.
  const late = members.filter(({ now }) => now?.train !== state.key.number || now.greenHead !== now.head);
  if (late.length > 0) {
    const summary = `Waiting for ${late.map(({ issue }) => `#${issue}`).join(", ")} to be ready.`;
    // A member that cannot get as far as boarding does not know which train to wake.
    const until = plus(input.now, MINUTE);
    return wait({ reason: "members", summary, patienceMs: policy.deadlines.checks * MINUTE, until });
  }

  const pushedTo = members.filter(({ head, now }) => head !== now?.head);
  if (pushedTo.length === 0 && lineup.base === defaultSha) return planBundle(input);
  const counts = lineup.pushed !== null && lineup.trees !== null && !state.work.delivery.checks.wasBaseRed;
  if (counts && lineup.rebuilds >= REBUILDS_WITHOUT_ASKING) {
    const why = pushedTo[0] ? `#${pushedTo[0].pull} has a new commit` : `${defaultBranch} has moved`;
    return stuck("limit", `The train has been rebuilt ${lineup.rebuilds} times and needs it again: ${why}.`);
  }
  const heads = Object.fromEntries(pushedTo.map(({ issue, head, now }) => [issue, now?.head ?? head]));
  return record({ type: "train.rebuilt", base: defaultSha, heads, counts });
}

/** A conflict ejects only the later branch. */
function planBundle({ snapshot: { bundle }, lineup, now }: Boarded): TrainDecision | null {
  if (lineup.trees) return null;
  const members = aboard(lineup);
  if (
    bundle?.base !== lineup.base ||
    bundle.steps.map(({ head }) => head).join() !== members.map(({ head }) => head).join()
  ) {
    return wait({
      reason: "members",
      summary: "Merging the members together.",
      patienceMs: 10 * MINUTE,
      until: now,
    });
  }
  const ejections = members.flatMap(({ issue }, index) => {
    const conflicts = bundle.steps[index]?.conflicts ?? [];
    const detail = `It conflicts with work that landed before it, in: ${conflicts.join(", ")}`;
    return conflicts.length > 0 ? [{ type: "train.left", issue, status: "conflict", detail } as const] : [];
  });
  const trees = bundle.steps.filter(({ conflicts }) => conflicts.length === 0).map(({ tree }) => tree);
  return record(...ejections, { type: "train.coupled", trees: [bundle.baseTree, ...trees] });
}

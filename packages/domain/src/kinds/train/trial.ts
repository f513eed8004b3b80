import { defaultBaseOf } from "../../delivery/base";
import type { Move } from "../../delivery/candidate";
import { planDelivery } from "../../delivery/machine";
import type { Member, Passenger } from "../../delivery/seats";
import { record } from "../../item/plan/plan";
import { rejectedBefore } from "../../item/plan/rejection";
import { waitForGitHub } from "../../item/plan/waits";
import { OUR_OWN } from "../../rules/risk/provenance";
import type { Finding } from "../../rules/risk/risk";
import { counted } from "../../words/text/counted";
import { openPullOf } from "./open-pull";
import { trainStep, type Boarded, type TrainInput } from "./snapshot";
import { aboard, type TrainDecision } from "./work";

/** Hands what the train's branch holds to delivery. Only the whole train goes on to a merge. */
export function planTrial(input: Boarded, isWhole: boolean): TrainDecision {
  const { snapshot, lineup } = input;
  const { pull, branch, comparison, passengers } = snapshot;
  if (!pull || !branch || !lineup.pushed)
    return waitForGitHub(input, "The pull request has not caught up with its branch.");
  if (!comparison) return waitForGitHub(input, "The train has yet to be compared with the default branch.");
  const isTried = ({ issue }: Passenger): boolean =>
    triedMembers(input).some((member) => member.issue === issue);
  const tried = passengers.filter(isTried);
  const next = planDelivery({
    ...openPullOf(input, pull),
    ...{ branch, comparison },
    base: defaultBaseOf(snapshot.repository),
    provenance: OUR_OWN,
    proof: null,
    mendsBase: false,
    owedChecks: tried.flatMap(({ missingChecks }) => missingChecks),
    excusedChecks: passengers.flatMap(({ train, unpassedChecks }) =>
      train === input.state.key.number ? unpassedChecks : [],
    ),
    cautions: tried.flatMap(({ pull, rejectedBy }) =>
      rejectedBy ? [rejectedBefore(rejectedBy, `#${pull}`)] : [],
    ),
    goal: isWhole ? "merge" : "green",
  });
  return follow(input, next);
}

/** Does what delivery asks. A train is not repaired: a failure is noted, and the search for its cause goes on. */
export function follow(input: TrainInput, next: Move): TrainDecision {
  const { key, work } = input.state;
  const heads = work.lineup?.pushed?.heads ?? [];
  switch (next.kind) {
    case "repair": {
      const failure = next.feedback.map(({ text }) => text).join("\n\n");
      return record(...next.facts, { type: "train.tried", trial: { heads, failure } });
    }
    case "green":
      return countAsGreen(input, heads, next.finding);
    case "step":
      return trainStep(input, next.draft);
    case "merge": {
      const members = aboard(work.lineup);
      return trainStep(input, {
        ...next.draft,
        summary: `Train ${key.number}, with ${counted(members.length, "issue")}: ${next.draft.summary}`,
        notes: members.map(({ issue, title }) => `#${issue}: ${title}`),
      });
    }
    default:
      return next;
  }
}

/** A green trial puts the blame on a later member, so a person decides whether one whose checks did not pass counts. */
function countAsGreen(input: TrainInput, heads: string[], checks: Finding): TrainDecision {
  const { pull } = input.snapshot;
  const green = { type: "train.tried", trial: { heads, failure: null } } as const;
  if (checks.risk === "safe") return record(green);
  const tried = triedMembers(input).map(({ issue }) => `#${issue}`);
  return trainStep(input, {
    transition: "acceptTrial",
    summary: `Train ${input.state.key.number}: count the trial of ${tried.join(", ") || pull?.base} as green, though its checks did not pass`,
    findings: [checks],
    restsOn: { head: pull?.headSha },
    facts: [green],
  });
}

function triedMembers({ state }: TrainInput): Member[] {
  const { lineup } = state.work;
  return aboard(lineup).filter(({ head }) => lineup?.pushed?.heads.includes(head));
}

import { remarksFor, type Candidate, type Green, type OpenPull } from "../../../delivery/candidate";
import { planDelivery } from "../../../delivery/machine";
import { unmetRequirement } from "../../../delivery/proof";
import { record } from "../../../item/plan/plan";
import { refusedHostFindings } from "../../../rules/runs/refusals";
import { canonical } from "../../../words/hash";
import { recoverLabels } from "../attempt/preflight";
import { noticeOffer } from "../offers/notice";
import { baseOf, provenanceOf } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";
import { mayRide, trainOf } from "../work";
import { planSeat, waitForTrain } from "./aboard";
import { mendsBase } from "./mends-base";
import { openPullOf } from "./open-pull";
import { acceptUnproven, askForProof } from "./proof";
import { sendBack, type Landed } from "./send-back";

/** Hands the pull request to delivery, and does what delivery asks. */
export function planLanded(input: Landed): IssueDecision {
  const { snapshot, state, policy, pull, branch, comparison } = input;
  const first = planSeat(input) ?? askForProof(input);
  if (first) return first;

  const open = openPullOf(input, pull);
  const candidate: Candidate = {
    ...open,
    ...{ branch, comparison },
    base: baseOf(snapshot),
    provenance: provenanceOf(snapshot),
    proof: open.delivery.proof.run?.report ?? null,
    mendsBase: mendsBase(input),
    owedChecks: [],
    excusedChecks: [],
    cautions: [...unmetRequirement(policy, open.delivery.proof.run), ...refusedHostFindings(state.runs)],
    goal: (policy.delivery === "train" && mayRide(state.work)) || trainOf(state.work) ? "green" : "merge",
  };
  const next = planDelivery(candidate);
  const news = noticeOffer(state.work, candidate, next);
  if (news) return news;
  if (next.kind === "repair") return sendBack(input, next.feedback, ...next.facts);
  const labels = recoverLabels(input, [policy.labels.review], null);
  if (labels) return labels;
  switch (next.kind) {
    case "green":
      return recordGap(input, next) ?? recordRemarks(open) ?? acceptUnproven(input) ?? waitForTrain(input);
    case "step":
    case "merge":
      return issueStep(input, next.draft);
    default:
      return next;
  }
}

/** A train reads its members' streams, not their pull requests, so what it must know of their checks goes there. */
function recordGap({ state, policy }: Landed, { finding, missing, unpassed }: Green): IssueDecision | null {
  const gap = finding.risk === "safe" ? null : { missing, unpassed, message: finding.message };
  const isNews = policy.delivery === "train" && gap?.message !== state.work.delivery.checks.gap?.message;
  return isNews ? record({ type: "checks.judged", gap }) : null;
}

/** For the same reason. */
function recordRemarks(open: OpenPull): IssueDecision | null {
  const remarks = remarksFor(open);
  return canonical(remarks) === canonical(open.delivery.remarks)
    ? null
    : record({ type: "pull.remarked", remarks });
}

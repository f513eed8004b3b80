import { ownMergeOf } from "../../delivery/own-merge";
import { grantOf } from "../../delivery/state";
import { itemId } from "../../item/key";
import type { ItemKind } from "../../item/kind";
import type { WakeTarget } from "../../item/projection";
import { writersAsking } from "../../item/slash/slash";
import { itemStreamOf } from "../../item/stream";
import type { Verb } from "../../item/verbs";
import { paragraphs } from "../../rules/prompts/parts";
import { decideProposal } from "../../rules/proposal/proposal";
import { refuse, type Refusal } from "../../words/decider";
import { isAsked } from "./ask";
import { decideByHand } from "./attempt/by-hand";
import { briefing } from "./briefing";
import { evolveIssue } from "./evolve";
import { pinnedOf } from "./intake/state";
import { whyNotCarried } from "./landed/aboard";
import { proofOf } from "./landed/proof";
import { proofText } from "./landed/proof-text";
import { interruption, objections } from "./objections";
import { settledOffers } from "./offers/state";
import { showsOwnWrite } from "./own-write";
import { isPersonsDoing, markOf, wasEndedByPerson } from "./persons-doing";
import { planIssue } from "./plan";
import { decideReverted } from "./reverted";
import { slashesOf } from "./slash";
import { conversationsOf, priorityOf, pullOf, type IssueSnapshot } from "./snapshot";
import { issueComment } from "./step";
import { ISSUE_TRANSITIONS, type IssueEvent, type IssueTerms } from "./terms";
import { issueTree } from "./tree";
import { NO_WORK, trainOf, type IssueState, type IssueWork } from "./work";

export const issueKind: ItemKind<IssueSnapshot, IssueWork, IssueTerms> = {
  name: "issue",
  isNumberedByForge: true,
  obeysBackPressure: true,
  transitions: ISSUE_TRANSITIONS,
  // Nobody's word puts a patch on a branch. The planner looks, and pushes it again if it is not there.
  // Nor does it take a pull request out of the merge queue, where it would then pass for a person's.
  mustBeSeen: ["branch.pushed", "pull.dequeued"],
  initialWork: NO_WORK,
  evolve: evolveIssue,
  plan: planIssue,
  tree: issueTree,
  mark: markOf,
  isPersonsDoing,
  showsOwnWrite,
  wasEndedByPerson,
  priority: (snapshot, state) => (isAsked(snapshot, state) ? 0 : priorityOf(snapshot, state)),
  askedAt: ({ work }) => work.intake.askedAt,
  headline,
  comment: issueComment,
  conversations: conversationsOf,
  briefing: (input) => paragraphs(proofText(input.state), briefing(input)),
  hasNewsForReviewers: (state) => proofOf(state)?.status === "reported",
  objections,
  whyNotCarried,
  holdsQueuePlace: ({ work }) => grantOf(work.delivery) !== null,
  interruption,
  retryRequests: (input) => writersAsking(slashesOf(input), "retry"),
  answer,
  request: (state, request, by) =>
    request.type === "reverted" ? decideReverted(state, request.reversal) : decideByHand(state, request, by),
  ownMerge(input) {
    const { key, work } = input.state;
    const pull = pullOf(input);
    return pull && ownMergeOf(input, pull, work.delivery, [{ issue: key.number, pull: pull.number }]);
  },
  concerns,
  summarise: ({ work: { intake, attempt, delivery, offers } }) => ({
    branch: attempt.branch,
    pull: delivery.pull,
    parent: intake.parent,
    proposal: intake.proposal.status === "none" ? null : intake.proposal,
    offers: settledOffers(offers),
  }),
};

export const issueStream = itemStreamOf(issueKind);

/** The title goes on into a train's commit, where agents read it. With no edit history, only the pinned one may. */
function headline(
  { issue, repository }: IssueSnapshot,
  { work }: IssueState,
): { title: string; url: string } {
  const pinned = repository.capabilities.editHistory ? null : pinnedOf(work.intake);
  return { title: pinned?.title || issue.title, url: issue.url };
}

/** Its train follows all that becomes of it. The issues that it blocks, and its parent, wait for its end. A proof ends outside its loop. */
function concerns({ key, work }: IssueState, after: IssueState, { type }: IssueEvent): WakeTarget[] {
  const { repo } = key;
  const number = trainOf(after.work) ?? trainOf(work);
  return [
    ...(number && (type.startsWith("item.") || type === "pull.remarked")
      ? [{ id: itemId({ repo, kind: "train", number }) }]
      : []),
    ...(type === "item.finished" ? [{ watching: key.number, repo }] : []),
    ...(type === "proof.reported" || type === "proof.broke" ? [{ id: itemId(key) }] : []),
  ];
}

function answer(
  { work }: IssueState,
  { verb, text, by }: { verb: Verb; text: string; by: string },
): IssueEvent[] | Refusal {
  // The inbox entry is for one revision only, so this is the text that the person read.
  const hash = work.intake.proposal.revisions.at(-1)?.hash ?? "";
  if ((verb === "answer" || verb === "startOver") && !text) return refuse("invalid", `${verb} takes a text.`);
  switch (verb) {
    case "answer":
      return [{ type: "question.answered", by, text }];
    case "approve": {
      const events = decideProposal(work.intake.proposal, { type: verb, hash, by, feedback: text });
      // No draft follows an approval, so its text is a request for those who implement it.
      return "refused" in events || !text ? events : [...events, { type: "issue.amended", by, text }];
    }
    case "moreRounds":
    case "startOver":
      return decideProposal(work.intake.proposal, { type: verb, hash, by, feedback: text });
    case "abandon":
      return decideProposal(work.intake.proposal, { type: "abort", by, reason: text || "Abandoned." });
    case "reject":
      return decideProposal(
        work.intake.proposal,
        text ? { type: "decline", hash, by, feedback: text } : { type: "abort", by, reason: "Rejected." },
      );
    default:
      return refuse("invalid", `${verb} is no answer to a question or a proposal.`);
  }
}

import type { Verb } from "../../item/projection";
import { refuse, type Refusal } from "../../words/decider";
import type { ItemEvent } from "../../item/events";
import { itemId } from "../../item/key";
import type { ItemKind } from "../../item/kind";
import type { ItemState } from "../../item/state";
import { decideProposal } from "../../rules/proposal/proposal";
import { writersAsking } from "../../item/slash/slash";
import { decideByHand } from "./attempt/by-hand";
import { evolveIssue } from "./evolve";
import { interruption, objections } from "./objections";
import { isPersonsDoing, markOf, wasEndedByPerson } from "./persons-doing";
import { planIssue } from "./plan";
import { slashesOf } from "./slash";
import { priorityOf, type IssueSnapshot } from "./snapshot";
import { issueComment } from "./step";
import { issueTree } from "./tree";
import { NO_WORK, type IssueWork } from "./work";

export const issueKind: ItemKind<IssueSnapshot, IssueWork> = {
  initialWork: NO_WORK,
  evolve: evolveIssue,
  plan: planIssue,
  tree: issueTree,
  mark: markOf,
  isPersonsDoing,
  wasEndedByPerson,
  priority: priorityOf,
  askedAt: ({ work }) => work.askedAt,
  headline: ({ issue: { title, url } }) => ({ title, url }),
  comment: issueComment,
  objections,
  interruption,
  retryRequests: (input) => writersAsking(slashesOf(input), "retry"),
  answer,
  request: decideByHand,
  concerns: ({ key, work }, after, { type }) => {
    const number = after.work.train ?? work.train;
    return number && type.startsWith("item.") ? [itemId({ repo: key.repo, kind: "train", number })] : [];
  },
  summarise: ({ work: { branch, pull, parent, proposal } }) => ({
    branch,
    pull,
    parent,
    proposal: proposal.status === "none" ? null : proposal,
  }),
};

function answer(
  { work }: ItemState<IssueWork>,
  { verb, text, by }: { verb: Verb; text: string; by: string },
): ItemEvent[] | Refusal {
  // The inbox entry is for one revision only, so this is the text that the person read.
  const hash = work.proposal.revisions.at(-1)?.hash ?? "";
  if ((verb === "answer" || verb === "startOver") && !text) return refuse("invalid", `${verb} takes a text.`);
  switch (verb) {
    case "answer":
      return [{ type: "question.answered", by, text }];
    case "approve":
    case "moreRounds":
      return decideProposal(work.proposal, { type: verb, hash, by });
    case "startOver":
      return decideProposal(work.proposal, { type: verb, hash, by, feedback: text });
    case "abandon":
      return decideProposal(work.proposal, { type: "abort", by, reason: text || "Abandoned." });
    case "reject":
      return decideProposal(
        work.proposal,
        text ? { type: "decline", hash, by, feedback: text } : { type: "abort", by, reason: "Rejected." },
      );
    default:
      return refuse("invalid", `${verb} is no answer to a question or a proposal.`);
  }
}

import { issueOfBranch } from "../../words/agent-names";
import type { IssueReading, PullReading } from "../../words/snapshot/issue";
import { isListedBot } from "../../words/text/mention";
import { isAdopted, type IssueInput } from "./snapshot";

// Someone's pull request is worked on as an issue that has landed, with the pull request standing in for the issue.

/** Null for one of our own, which is part of another item. */
export function asIssue({ head, author, createdAt, ...reading }: PullReading): IssueReading | null {
  if (!head.isFork && (issueOfBranch(head.name) || /^(train|revert)\/\d+-\w+$/.test(head.name))) return null;
  const { number, nodeId, title, body, url, labels, updatedAt, state } = reading.pull;
  return {
    ...reading,
    issue: {
      ...{ number, nodeId, databaseId: nodeId, title, body, url, labels, author, createdAt, updatedAt, head },
      state: state === "open" ? "open" : "closed",
      ...{ notPlanned: false, byViewer: false, viewerReacted: false, versionsTruncated: false, parent: null },
      ...{
        assignees: [],
        blockedBy: [],
        comments: [],
        timeline: [],
        versions: [],
        subIssues: [],
        projectFields: {},
      },
    },
  };
}

/** Why a pull request cannot be adopted. Null if it can, and for an issue. */
export function whyNotAdopt({ issue: { head }, repository, branch }: IssueReading): string | null {
  if (head?.isFork) return "Checkweigh never adopts a pull request from a fork.";
  if (head && (head.isProtected || head.name === repository.defaultBranch))
    return "its branch is the default one or is protected, and Checkweigh pushes to no such branch.";
  return head && !branch ? "The forge does not show its branch. Say it again in a moment." : null;
}

/** Once only, so that abandoning it lasts. */
export function isAdoptedByPolicy({ snapshot, state, policy }: IssueInput): boolean {
  return (
    isAdopted(snapshot) &&
    state.life.status === "unstarted" &&
    isListedBot(policy.adopt.bots, snapshot.issue.author) &&
    !snapshot.pull?.isDraft &&
    whyNotAdopt(snapshot) === null
  );
}

export function notStarted(reading: IssueReading): string {
  if (reading.issue.state === "closed")
    return "this is closed. Reopen it and say `/lfg`, or file a new issue.";
  return isAdopted(reading)
    ? "Checkweigh is not working on this pull request. Have it adopted with `/lfg`."
    : "Checkweigh is not working on this issue. Start it with `/lfg`.";
}

import { parseBody } from "../../rules/body/parse";
import { markedComments, markerOfIssue } from "../../rules/marks/markers";
import type { Policy } from "../../rules/policy/policy";
import { runOutcomes } from "../../rules/runs/report";
import { branchNodes } from "../../rules/verify/nodes";
import { PROJECT_STATUSES, type BodyStructure, type StateTree, type TreeNode } from "../../rules/verify/tree";
import type { IssueOutline, IssueReading } from "../../words/snapshot/issue";
import { BodyTooComplex } from "../../words/text/complexity";
import { sameName } from "../../words/text/names";
import { threadComments } from "./snapshot";
import { derivedStatus } from "./stages";
import type { IssueState } from "./work";

/** What is on GitHub, in the shape that plans predict. */
export function issueTree(reading: IssueReading, state: IssueState, { project }: Policy): StateTree {
  const { issue, pull } = reading;
  const ours = [
    ...markedComments([...issue.comments, ...(pull?.comments ?? [])]),
    ...markedComments(threadComments(pull)).filter(({ isCopy }) => isCopy),
  ];
  const posts = [
    { ...issue, id: issue.nodeId },
    ...issue.comments,
    ...(pull?.comments ?? []),
    ...threadComments(pull),
  ];
  return {
    issue: {
      ...outlineNode(issue),
      projectStatus: project
        ? statusNamed(issue.projectFields[project.number]?.[project.field])
        : derivedStatus(state),
      iteration: state.work.attempt.iteration,
      failures: state.setbacks.failures,
      assignees: issue.assignees,
      ...branchNodes(reading),
      body: structureOf(issue.body),
      markers: ours.map(({ marker }) => marker),
      reactions: posts.flatMap(({ id, viewerReacted }) => (viewerReacted ? [id] : [])),
      runs: runOutcomes(state.runs),
    },
    subIssues: issue.subIssues.map((sub) => ({
      ...outlineNode(sub),
      marker: markerOfIssue(sub) ?? undefined,
    })),
  };
}

/** A board may spell a status in another letter case, as GitHub's own "In Progress" does. */
function statusNamed(option: string | undefined): string | null {
  return option ? (PROJECT_STATUSES.find((status) => sameName(status, option)) ?? option) : null;
}

function outlineNode({ number, state, labels, blockedBy }: IssueOutline): TreeNode {
  return {
    number,
    state,
    labels,
    blockedBy: blockedBy.flatMap((blocker) => (blocker.repo ? [] : [blocker.number])),
  };
}

export function structureOf(body: string): BodyStructure | undefined {
  try {
    return parseBody(body);
  } catch (error) {
    if (error instanceof BodyTooComplex) return undefined;
    throw error;
  }
}

import { behindBase, conflictsIn } from "../../../delivery/update";
import type { Policy } from "../../../rules/policy/policy";
import type { Finding } from "../../../rules/risk/risk";
import { counted } from "../../../words/text/counted";
import { labelCommands } from "../labels";
import { baseOf, type IssueInput } from "../snapshot";
import { statusOfStage } from "../stages";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";

/** What can be wrong with a branch before it lands. */
export type Preflight =
  | { code: "noCommits" }
  | { code: "unpushedCommits"; files: number }
  | { code: "behindBase"; commits: number; base: string }
  | { code: "mergeConflicts"; files: string[]; attempts: number }
  | { code: "untouchedConflicts"; files: string[] }
  | { code: "undoesBase"; files: string[]; base: string }
  | { code: "branchMissing"; branch: string; hadCommits: boolean }
  | { code: "labelMismatch"; expected: string[]; actual: string[] };

export const MAX_RESOLUTIONS = 2;

/** Each finding's risk, and its recovery in words. */
export function finding(found: Preflight, { risk }: Policy): Finding {
  const { code } = found;
  switch (found.code) {
    case "noCommits":
      return {
        code,
        risk: risk.landEmpty,
        message: "The agent finished with no commits. Landing closes the issue with nothing merged.",
      };
    case "unpushedCommits":
      return {
        code,
        risk: risk.push,
        message: `The agent's work is not pushed yet. With it the branch changes ${counted(found.files, "file")}.`,
      };
    case "behindBase":
      return behindBase(found.commits, found.base);
    case "mergeConflicts": {
      if (found.attempts < MAX_RESOLUTIONS) return conflictsIn(found.files);
      const files = found.files.join(", ");
      const message = `An agent tried ${found.attempts} times and left conflicts in ${files}. Resolve them on the branch, or reject this with advice.`;
      return { code, risk: "critical", fatal: true, message };
    }
    case "untouchedConflicts":
      return {
        code,
        risk: "medium",
        message: `The agent left the conflicts in ${found.files.join(", ")} as git did, so one side's change is lost.`,
      };
    case "undoesBase":
      return {
        code,
        risk: "high",
        message: `The agent went back to an older commit, so this may undo later work on ${found.base}, in ${found.files.join(", ")}.`,
      };
    case "branchMissing":
      return {
        code,
        risk: found.hadCommits ? "medium" : "low",
        message: `Someone deleted ${found.branch}. It is made again where it last was.`,
      };
    case "labelMismatch":
      return {
        code,
        risk: risk.label,
        message: `Expected the labels [${found.expected.join(", ")}] and found [${found.actual.join(", ")}].`,
      };
  }
}

/** More than this, and someone or something else wants the labels otherwise. */
const MAX_LABEL_REPAIRS = 5;

export function recoverLabels(
  input: IssueInput,
  expected: string[],
  agent: string | null,
): IssueDecision | null {
  const { state, snapshot, policy } = input;
  const commands = labelCommands(input, expected, "keep");
  if (
    commands.length === 0 ||
    state.waived.includes("issue.labels") ||
    state.work.attempt.labelRepairs >= MAX_LABEL_REPAIRS
  )
    return null;
  return issueStep(input, {
    transition: "repairLabels",
    summary: "Put the labels right",
    status: statusOfStage(state.stage),
    agent,
    commands,
    findings: [finding({ code: "labelMismatch", expected, actual: snapshot.issue.labels }, policy)],
    facts: agent === state.agent ? [{ type: "issue.labelsRepaired" }] : [],
  });
}

export function recoverBranch(input: IssueInput, branch: string): IssueDecision {
  const { state, snapshot, policy } = input;
  const { head, hasPushed, origin, unpushed } = state.work.attempt;
  const isNew = origin === "new";
  return issueStep(input, {
    transition: "restoreBranch",
    summary: `Make the branch ${branch}${isNew ? "" : " again"}`,
    commands: [
      { kind: "git.createBranch", branch, sha: head?.sha ?? unpushed?.base ?? baseOf(snapshot).sha },
    ],
    findings: isNew ? [] : [finding({ code: "branchMissing", branch, hadCommits: hasPushed }, policy)],
  });
}

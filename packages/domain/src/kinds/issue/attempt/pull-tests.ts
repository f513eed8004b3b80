import { handledIds, isHandled, markHandled } from "../../../item/handled";
import { asCourtesy } from "../../../item/plan/courtesy";
import { describedAs, describedText } from "../../../rules/marks/description";
import type { ScriptResult } from "../../../rules/runs/run";
import type { Branch } from "../../../words/snapshot/repository";
import { code } from "../../../words/text/neutralise";
import { pullOf, type IssueInput } from "../snapshot";
import { issueStep } from "../step";
import type { IssueDecision } from "../terms";

const HEADING = "**Tests run:**";

/** A head of which the description says that it was not tested. */
const untestedId = handledIds("untested");

/** The latest results on exactly this tree. */
export function resultsOn({ state }: IssueInput, tree: string | undefined): ScriptResult[] {
  const run = state.runs.findLast(({ report }) => report?.tests.length && report.change?.tree === tree);
  return run?.report?.tests ?? [];
}

/** What a pull request's description says of the tests. */
export function testsLine(input: IssueInput, tree: string | undefined): string {
  const { tests } = input.policy;
  const results = resultsOn(input, tree).map(
    ({ command, passed }) => `${code(command)} ${passed ? "passed" : "failed"}`,
  );
  if (results.length > 0) return `${HEADING} ${results.join(", ")}`;
  if (tests.length === 0) return `${HEADING} none are configured`;
  return `${HEADING} none. The configured tests were not run on the latest commit by this server: ${tests.map(code).join(", ")}.`;
}

/** Takes "passed" out of the description once the branch holds a tree that was not tested. */
export function planTestsLine(input: IssueInput, { head }: Branch): IssueDecision | null {
  const pull = pullOf(input);
  const lines = describedText(pull?.body ?? "")?.split("\n") ?? [];
  // The last, since an agent's summary comes before it and may hold anything.
  const at = lines.findLastIndex((line) => line.startsWith(HEADING));
  const id = untestedId(head.sha);
  if (!pull || !lines[at]?.endsWith("` passed") || isHandled(input.state, id)) return null;
  if (resultsOn(input, head.tree).length > 0) return null;

  const description = describedAs(lines.with(at, testsLine(input, head.tree)).join("\n"), "");
  return asCourtesy(
    input.state,
    [id],
    issueStep(input, {
      transition: "describePull",
      summary: `Say that the tests were not run on the head of #${pull.number}`,
      commands: [{ kind: "github.describePull", pull: pull.number, ...description }],
      facts: [markHandled(id)],
    }),
  );
}

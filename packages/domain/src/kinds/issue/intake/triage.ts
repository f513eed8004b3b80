import { record, stuck, wait } from "../../../item/plan/plan";
import { unreadRuns } from "../../../item/runs/launch";
import { triagePrompt } from "../../../rules/prompts/intake";
import { paragraphs } from "../../../rules/prompts/parts";
import { resultOf, type Result } from "../../../rules/runs/report";
import { MINUTE, plus } from "../../../words/instant";
import { baseOf, type IssueInput } from "../snapshot";
import { issueRuns, move } from "../step";
import type { IssueDecision, IssueTerms } from "../terms";
import { issueTextOf } from "./text";

export function planTriage(input: IssueInput): IssueDecision {
  const { state, policy, snapshot } = input;
  if (state.work.intake.phases) return move(input, "phases");
  const [run] = unreadRuns(state);
  const result = run && resultOf("triage", run.report);
  if (!result) {
    const triage = {
      role: "triage",
      base: baseOf(snapshot).sha,
      prompt: triagePrompt(issueTextOf(input)),
    } as const;
    return issueRuns(input, { transition: "triage", summary: "Triage the issue", runs: [triage] });
  }
  const read = { type: "results.read" } as const;
  const text = questionIn(result, snapshot.issue.number);
  if (text) return record<IssueTerms>(read, { type: "question.asked", id: run.id, text });
  if (result.size === "small") return move(input, "ready", read);
  if (policy.proposal.when !== "never") return move(input, "proposing", read);
  if (result.phases.length < 2) return move(input, "ready", read);
  return move(input, "phases", read, { type: "issue.split", id: run.id, phases: result.phases });
}

/** Only a person closes a duplicate. The wording avoids "duplicate of", on which GitHub marks the issue as one. */
function questionIn({ question, duplicateOf }: Result<"triage">, own: number): string {
  const doubt = `Does #${duplicateOf} already cover this? If so, close this issue. If not, say what is left to do.`;
  return paragraphs(Boolean(duplicateOf) && duplicateOf !== own && doubt, question);
}

/** No work begins while an issue that blocks this one is open. */
export function waitForBlockers({ snapshot, policy, now }: IssueInput): IssueDecision | null {
  const open = snapshot.issue.blockedBy.filter(({ state }) => state === "open");
  if (open.length === 0) return null;
  const watches = [...open.flatMap(({ repo, number }) => (repo ? [] : [number])), ...(snapshot.cycle ?? [])];
  if (snapshot.cycle) {
    const ring = snapshot.cycle.map((number) => `#${number}`).join(" → ");
    return stuck("dependency", `These issues block each other: ${ring}.`, watches);
  }
  return wait({
    reason: "dependency",
    summary: `Blocked by ${open.map(({ repo, number }) => `${repo ?? ""}#${number}`).join(", ")}.`,
    patienceMs: policy.deadlines.dependency * MINUTE,
    watches,
    // Nothing tells us of a change in another repository.
    until: open.some(({ repo }) => repo) ? plus(now, 30 * MINUTE) : undefined,
  });
}

import { isProofOpen } from "../../../delivery/proof-run";
import type { Command } from "../../../rules/commands/catalog";
import { short } from "../../../rules/commands/fields";
import { bullets, paragraphs } from "../../../rules/prompts/parts";
import type { ProofFinding } from "../../../rules/proof/report";
import { describeProofFinding, summariseProof } from "../../../rules/proof/wording";
import type { PullRequest } from "../../../words/snapshot/pull";
import { clip, neutraliseLine } from "../../../words/text/neutralise";
import type { IssueState } from "../work";
import { proofOf } from "./proof";

const MOST_FINDINGS = 5;

/** The status comment's lines on the proof. Empty if there is nothing to say. */
export function proofText(state: IssueState): string {
  const run = proofOf(state);
  if (!run || run.status === "calledOff") return "";
  const heading = `**What Checkweigh measured** at ${short(run.head)}`;
  if (isProofOpen(run)) return paragraphs(heading, "Its proof is under way.");
  if (!run.report) return paragraphs(heading, "Its proof could not be made. The dashboard says why.");
  const { findings } = run.report;
  const more = findings.length - MOST_FINDINGS;
  return paragraphs(
    heading,
    neutraliseLine(clip(summariseProof(run.report).join(" "), 1500)),
    findings.length > 0 &&
      bullets([
        ...findings.slice(0, MOST_FINDINGS).map(lineOf),
        ...(more > 0 ? [`and ${more} more, on the dashboard`] : []),
      ]),
  );
}

/** A pull request that merged with nobody asked has no status comment, and the proof may be why it merged. */
export function proofComment(state: IssueState, pull: PullRequest): Command | null {
  const run = proofOf(state);
  if (state.status.latest || !run?.report || run.head !== pull.headSha) return null;
  const marker = `proof-${state.token}-${pull.number}`;
  return { kind: "github.comment", issue: pull.number, marker, body: proofText(state), about: "its proof" };
}

/** Further lines hold a command's output, which is not for all who can read the pull request. */
function lineOf(finding: ProofFinding): string {
  const [first = "", ...output] = finding.message.split("\n");
  const message = output.length > 0 ? `${first} (on the dashboard)` : first;
  return neutraliseLine(clip(describeProofFinding({ ...finding, message }), 400));
}

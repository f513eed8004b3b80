import { handledIds, isHandled, markHandled } from "../../item/handled";
import { record, stuck } from "../../item/plan/plan";
import type { IssueReading } from "../../words/snapshot/issue";
import { sameName } from "../../words/text/names";
import { isTrusted } from "./intake/text";
import { isAdopted, type IssueInput } from "./snapshot";
import type { IssueDecision, IssueTerms } from "./terms";

// The labels `base:BRANCH` and `runner:NAME`.

const CHOICES = ["base", "runner"] as const;
type Choice = (typeof CHOICES)[number];

/** A label that a writer was seen to add. Its entry may since have left the part of the timeline that is read. */
const vouchedId = handledIds("vouched");

function labelsFor(choice: Choice, labels: string[]): string[] {
  return labels.filter((label) => label.toLowerCase().startsWith(`${choice}:`));
}

function valueOf(choice: Choice, labels: string[]): string | undefined {
  return labelsFor(choice, labels)[0]
    ?.slice(choice.length + 1)
    .trim();
}

/** Those that an issue's phases get too. */
export function routingLabels({ issue }: IssueReading): string[] {
  return CHOICES.flatMap((choice) => labelsFor(choice, issue.labels));
}

/** The branch that the work is to merge into; null for the default one. */
export function baseNameOf(reading: IssueReading): string | null {
  const name = isAdopted(reading) ? reading.pull?.base : valueOf("base", reading.issue.labels);
  return name === undefined || name === reading.repository.defaultBranch ? null : name;
}

export function labelledRunner(input: IssueInput): string | null {
  const { snapshot, capacity } = input;
  const labels = snapshot.issue.labels.filter((label) => isFromWriter(input, label));
  const name = valueOf("runner", labels);
  return name === undefined ? null : (capacity.runners.find((known) => sameName(known, name)) ?? name);
}

function isFromWriter({ snapshot, state }: IssueInput, label: string): boolean {
  const { timeline } = (isAdopted(snapshot) && snapshot.pull) || snapshot.issue;
  const added = timeline.findLast(
    ({ kind, subject }) => kind === "labeled" && sameName(subject ?? "", label),
  );
  return added ? isTrusted(added.actor) : isHandled(state, vouchedId(label));
}

/** Stops the work while those labels leave any doubt of where it goes or who does it. */
export function checkRouting(input: IssueInput): IssueDecision | null {
  const { snapshot, state } = input;
  for (const choice of CHOICES.filter((one) => one === "runner" || !isAdopted(snapshot))) {
    const [label, other] = labelsFor(choice, snapshot.issue.labels);
    if (!label) continue;
    if (other) return stuck("rules", `It has both ${label} and ${other}. Remove one.`);
    if (!isFromWriter(input, label))
      return stuck(
        "rules",
        `The label ${label} counts only from someone with write access. Remove it, and add it again if it is right.`,
      );
    if (!isHandled(state, vouchedId(label))) return record(markHandled(vouchedId(label)));
  }
  const { branch, base } = state.work.attempt;
  const { defaultBranch } = snapshot.repository;
  const name = baseNameOf(snapshot);
  if (snapshot.base === null)
    return stuck(
      "rules",
      `The repository has no branch named “${name}” to merge into. Correct the label, or make the branch and retry.`,
    );
  if (isAdopted(snapshot) && base !== name)
    return record<IssueTerms>({ type: "branch.retargeted", base: name });
  if (!branch || (base ?? defaultBranch) === (name ?? defaultBranch)) return null;
  return stuck(
    "rules",
    `The work began on ${base ?? defaultBranch}, and the labels now ask for ${name ?? defaultBranch}. Put them back, or say /reset to start again from there.`,
  );
}

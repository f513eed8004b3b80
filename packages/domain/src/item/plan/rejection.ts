import { withoutIncidentals } from "../../rules/commands/catalog";
import type { Finding } from "../../rules/risk/risk";
import { hashOf } from "../../words/hash";
import type { Plan } from "./plan";

/** What a plan does, whatever its risk. */
export type Deed = Pick<Plan, "transition" | "commands" | "restsOn">;

export interface Rejection {
  /** From `subjectOf`. */
  subject: string;
  summary: string;
  by: string;
  reason: string | null;
  /** The plan was about a branch, so the reason is for an agent. */
  isOfWork: boolean;
  /** False once a person has said to try again. A rejected merge is then offered, and never made unasked. */
  stands: boolean;
}

const MERGE = "merge:";

export function isMerge({ transition }: Pick<Plan, "transition">): boolean {
  return transition === "merge" || transition === "enqueue";
}

/** Any plan that merges this commit, directly or through a queue. */
export function mergeOf(head: string): Deed {
  return { transition: "merge", commands: [], restsOn: { head } };
}

/**
 * What a rejection is of: the commit for a merge, and the tree for a push. The plan's hash would not do, since it
 * changes with the risk, and a plan whose risk has fallen runs unasked.
 */
export function subjectOf({ transition, commands, restsOn }: Deed): string {
  if (isMerge({ transition })) return `${MERGE}${restsOn.head}`;
  const push = commands.find((command) => command.kind === "git.push");
  return push ? `push:${push.tree}` : hashOf([transition, restsOn, commands.map(withoutIncidentals)]);
}

export function standingRejection(rejections: Rejection[], deed: Deed): Rejection | undefined {
  const standing = rejections.filter(({ stands }) => stands);
  const subject = standing.length > 0 && subjectOf(deed);
  return standing.find((rejection) => rejection.subject === subject);
}

export function afterRetry(rejections: Rejection[]): Rejection[] {
  return rejections
    .filter(({ subject }) => subject.startsWith(MERGE))
    .map((rejection) => ({ ...rejection, stands: false }));
}

/** Who has ever rejected a merge of this commit. */
export function rejecterOf(rejections: Rejection[], head: string): string | null {
  return rejections.findLast(({ subject }) => subject === subjectOf(mergeOf(head)))?.by ?? null;
}

export function rejectedBefore(by: string, what: string): Finding {
  return { code: "rejected", risk: "high", message: `${by} has rejected merging ${what} before.` };
}

import {
  applyBodyEdits,
  BodyTooComplex,
  intendedBody,
  isAfter,
  type CommandOf,
  type IssueReading,
  type Snapshot,
  type Step,
} from "@checkweigh/domain";
import { Refused, Unavailable } from "../ports/failures";
import type { Scope } from "./scope";

const MAX_WRITES = 5;
const NEVER = new Date(0).toISOString();

/**
 * GitHub has no compare-and-set, so a person's edit can fall between our read and our write. The edit history shows
 * that afterwards, and their text is then put back. Verification makes the same check, so if this is the step's last
 * command, the first check is left to it.
 */
export async function editBody(
  { issue, edits }: CommandOf<"github.editBody">,
  { forge, state, step }: Scope,
): Promise<void> {
  const apply = (body: string): string => applyBodyEdits(body, edits, step.plannedAt);
  const { editedAt } = step.input.mark;
  const isLeftToVerification =
    !step.reopenings &&
    state.key.kind === "issue" &&
    state.key.number === issue &&
    indexOfEdit(step) === step.plan.commands.length - 1;
  let written: string | null = null;
  try {
    for (let writes = 0; writes < MAX_WRITES; writes += 1) {
      const read = await forge.readBody(issue);
      // If our write does not show, it lags or was dropped. That is for verification to say.
      if (written !== null && !read.versions.some(({ body }) => body === written)) return;
      if (editedAt && isAfter(editedAt, read.versions.at(-1)?.at ?? NEVER))
        throw new Unavailable("The forge is showing an older body than the step was planned from.");
      const wanted = intendedBody(read, apply);
      if (wanted === read.body || wanted === written) return;
      await forge.setBody(issue, wanted);
      if (isLeftToVerification) return;
      written = wanted;
    }
  } catch (error) {
    throw error instanceof BodyTooComplex ? new Refused(error.message) : error;
  }
}

function indexOfEdit({ plan }: Step): number {
  return plan.commands.findIndex(({ kind }) => kind === "github.editBody");
}

/** The index of the step's command whose write stands in place of someone's edit; null if there is none. */
export function overwritingCommand(step: Step, reading: Snapshot | IssueReading): number | null {
  const index = indexOfEdit(step);
  const command = step.plan.commands[index];
  if (command?.kind !== "github.editBody" || !("issue" in reading)) return null;
  const { issue } = reading;
  const apply = (body: string): string => applyBodyEdits(body, command.edits, step.plannedAt);
  try {
    return apply(issue.body) === issue.body && intendedBody(issue, apply) !== issue.body ? index : null;
  } catch (error) {
    if (error instanceof BodyTooComplex) return null;
    throw error;
  }
}

import { applyBodyEdits, BodyTooComplex, type BodyVersion, type CommandOf } from "@checkweigh/domain";
import { Refused } from "../ports/failures";
import type { Scope } from "./handlers";

const MAX_WRITES = 5;

/**
 * GitHub has no compare-and-set, so a person's edit can fall between our read and our write. The edit history shows
 * that afterwards, also to a worker that takes over after a crash, and their text is then put back.
 */
export async function editBody(
  { issue, edits }: CommandOf<"github.editBody">,
  { github, step }: Scope,
): Promise<void> {
  const apply = (body: string): string => applyBodyEdits(body, edits, step.plannedAt);
  let written: string | null = null;
  try {
    for (let writes = 0; writes < MAX_WRITES; writes += 1) {
      const { body, versions } = await github.readBody(issue);
      const wanted = apply(overwritten(versions, apply) ?? body);
      // If our write does not show, it lags or was dropped. That is for verification to say.
      if (wanted === body || wanted === written) return;
      await github.setBody(issue, wanted);
      written = wanted;
    }
  } catch (error) {
    throw error instanceof BodyTooComplex ? new Refused(error.message) : error;
  }
}

/** The text of the edit that our newest write replaced unseen, if there is one. */
export function overwritten(versions: BodyVersion[], apply: (body: string) => string): string | null {
  const ours = versions.at(-1);
  if (!ours?.editor.isViewer || ours.body === null) return null;
  const earlier = versions.slice(0, -1).flatMap(({ body }) => body ?? []);
  // Ours is our edits on an older text. Those since that lack our edits are a person's.
  const theirs = earlier.findLast((body) => apply(body) !== body);
  const isOurs = earlier.some((body) => body !== ours.body && apply(body) === ours.body);
  return isOurs && theirs !== undefined && apply(theirs) !== ours.body ? theirs : null;
}

import type { StoredIssue } from "../ports/github/hub";
import type { World } from "../world/world";

/** The text that holds an issue's todos and history: its body, or with no edit history a comment of Checkweigh's. */
export function recordOf({ setup }: World, { body, comments }: StoredIssue): string {
  if (setup.capabilities.editHistory) return body;
  return comments.find(isRecord)?.body ?? "";
}

export function isRecord({ body }: { body: string }): boolean {
  return body.startsWith("Checkweigh keeps its record");
}

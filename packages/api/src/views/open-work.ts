import { counted } from "@checkweigh/domain";
import type { OpenWork } from "@checkweigh/engine";

const numbers = (pulls: number[]): string => pulls.map((pull) => `#${pull}`).join(", ");

/** What disconnecting does, in sentences that hold both before it and after. */
export function consequencesOf({
  items,
  runs,
  inboxEntries,
  pulls,
  queuedPulls,
  secrets,
}: OpenWork): string[] {
  return [
    items > 0 ? `Work ends on ${counted(items, "item")}.` : "No item is in progress.",
    runs > 0 &&
      `${counted(runs, "running agent is", "running agents are")} stopped, and nothing more is pushed.`,
    inboxEntries > 0 &&
      `${counted(inboxEntries, "inbox entry is", "inbox entries are")} withdrawn, and can no longer be approved or answered.`,
    pulls.length > 0 && `Open pull requests stay open, with their branches and labels: ${numbers(pulls)}.`,
    queuedPulls.length > 0 &&
      `What is in the merge queue stays there, and may still merge unless you take it out: ${numbers(queuedPulls)}.`,
    secrets.length > 0 ? `Its secrets are deleted: ${secrets.join(", ")}.` : "It has no secrets to delete.",
    "Its history is kept. Nothing more is written to the repository.",
  ].filter((line) => line !== false);
}

export const AFTER_CONNECTING = [
  "Issues that got the ready label in the meantime start.",
  "Work that a disconnection ended stays ended. Comment /lfg on an issue to go on from its branch and pull request.",
  "Secrets that a disconnection deleted must be set again.",
];

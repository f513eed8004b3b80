import type { EntryView } from "@checkweigh/api";
import type { Verb } from "@checkweigh/domain";

export const VERBS: Record<Verb, { name: string; hint: string; done: string }> = {
  approve: { name: "Approve", hint: "Go ahead with exactly this", done: "Approved" },
  reject: { name: "Reject", hint: "Do not go ahead with this", done: "Rejected" },
  answer: { name: "Answer", hint: "Send the answer and resume the work", done: "Answered" },
  verifyAgain: {
    name: "Verify again",
    hint: "Read GitHub again, and write nothing",
    done: "Verifying again",
  },
  retry: { name: "Try again", hint: "Plan again from what is there now", done: "Trying again" },
  accept: { name: "Accept", hint: "Keep what is there, and waive the fields that differ", done: "Accepted" },
  rollback: { name: "Roll back", hint: "Plan to undo this step, for approval", done: "Planning a rollback" },
  abandon: { name: "Abandon", hint: "Checkweigh gives this item up.", done: "Abandoned" },
  moreRounds: {
    name: "More rounds",
    hint: "Let the agents revise and review again",
    done: "Given more rounds",
  },
  startOver: { name: "Start over", hint: "Draft anew from your feedback", done: "Starting over" },
  stop: { name: "Stop", hint: "End any run, and set the item aside", done: "Stopped" },
  dismiss: { name: "Dismiss", hint: "Take it out of the inbox", done: "Dismissed" },
};

type Asked = Pick<EntryView, "kind" | "risk" | "verbs">;

/** The entry's text box, if any of its verbs takes a text. */
export function textBoxOf({ kind, risk, verbs }: Asked): { label: string; hint: string } | null {
  if (verbs.includes("answer")) return { label: "Your answer", hint: "It goes to the agent." };
  if (kind === "proposal") {
    return {
      label: "Feedback",
      hint: "Needed to reject or to start over. It goes to the agent.",
    };
  }
  const rejection = "Optional when you reject: it goes to the agent.";
  if (risk === "critical" && verbs.includes("approve")) {
    return { label: "Reason", hint: `Needed to approve a Critical plan. ${rejection}` };
  }
  return verbs.includes("reject") ? { label: "Reason", hint: rejection } : null;
}

/** What to say if this verb is picked with no text; null if it needs none. */
export function missingText({ kind, risk }: Asked, verb: Verb): string | null {
  if (verb === "answer") return "Write your answer first.";
  // With no feedback, a rejection abandons the issue.
  if (verb === "reject" && kind === "proposal")
    return "Say what the agent should change, or abandon the issue.";
  if (verb === "startOver") return "Say what the new draft should do differently.";
  return verb === "approve" && risk === "critical" ? "A Critical plan needs a written reason." : null;
}

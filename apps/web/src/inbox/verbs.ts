import type { EntryView } from "@checkweigh/api";
import type { MAX_ANSWER_LENGTH, Verb } from "@checkweigh/domain";
import { counted } from "../text/format";

export const VERBS: Record<Verb, { name: string; hint: string; done: string }> = {
  approve: { name: "Approve", hint: "Go ahead with exactly this", done: "Approved" },
  reject: { name: "Reject", hint: "Do not go ahead with this", done: "Rejected" },
  answer: { name: "Answer", hint: "Send the answer and resume the work", done: "Answered" },
  verifyAgain: {
    name: "Verify again",
    hint: "Read everything again, and write nothing",
    done: "Verifying again",
  },
  retry: { name: "Try again", hint: "Plan again from what is there now", done: "Trying again" },
  accept: { name: "Accept", hint: "Go on with things as they are", done: "Accepted" },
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
export function textBoxOf({
  kind,
  risk,
  verbs,
  stream,
  isSentBack,
}: Asked & Pick<EntryView, "stream" | "isSentBack">): { label: string; hint: string } | null {
  if (verbs.includes("answer")) return { label: "Your answer", hint: "It goes to the agent." };
  if (kind === "proposal") {
    return {
      label: "Feedback",
      hint: "It goes to the agent with any answer but Abandon. Reject and Start over need it.",
    };
  }
  const rejection = stream.startsWith("revert:")
    ? "Optional when you reject. This revert is then not offered again."
    : isSentBack
      ? "Reject sends it to the agent, or with no text only halts the work. Click a line’s number to comment."
      : "Optional. It is kept with your decision.";
  if (risk === "critical" && verbs.includes("approve")) {
    return { label: "Reason", hint: `Needed to approve a Critical plan. ${rejection}` };
  }
  return verbs.includes("reject") ? { label: "Reason", hint: rejection } : null;
}

/** The type ties it to the server's limit, without bringing the domain's code to the browser. */
const LONGEST_TEXT: typeof MAX_ANSWER_LENGTH = 20_000;

/** Why this verb cannot be sent with this text, while there are this many comments on lines. Null if it can. */
export function whyNotSent(asked: Asked, verb: Verb, text: string, comments: number): string | null {
  if (verb === "approve" && comments > 0)
    return `Only a rejection sends your ${counted(comments, "comment")} on lines. To approve, delete what you wrote there.`;
  if (text.length > LONGEST_TEXT)
    return `This is ${counted(text.length - LONGEST_TEXT, "character")} too long${comments > 0 ? ", with your comments on lines" : ""}.`;
  return text ? null : missingText(asked, verb);
}

function missingText({ kind, risk }: Asked, verb: Verb): string | null {
  if (verb === "answer") return "Write your answer first.";
  // With no feedback, a rejection abandons the issue.
  if (verb === "reject" && kind === "proposal")
    return "Say what the agent should change, or abandon the issue.";
  if (verb === "startOver") return "Say what the new draft should do differently.";
  return verb === "approve" && risk === "critical" ? "A Critical plan needs a written reason." : null;
}

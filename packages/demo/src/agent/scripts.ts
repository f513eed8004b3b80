import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Action, call, say } from "@checkweigh/playbook";
import { type DemoIssue, demoIssues } from "../issues/demo-issues";

export interface Job {
  role: string;
  /** Digits only, as it becomes part of a file name. */
  issue: string;
  prompt: string;
  cwd: string;
}

export interface Script {
  actions: Action[];
  result?: Record<string, unknown>;
}

const DISCLOSURE = "Written by the demo's scripted agent. No model was involved.";

export function scriptFor(job: Job): Script {
  const work = workFor(job);
  switch (job.role) {
    case "implement":
      return {
        actions: [...work.actions, say(work.summary)],
        result: { summary: `${work.summary}\n\n${DISCLOSURE}`, finished: true },
      };
    case "propose":
      return {
        actions: [say(`I propose one small change. ${work.summary}`)],
        result: { proposal: `One small change, in one pull request.\n\n${work.summary}\n\n${DISCLOSURE}` },
      };
    case "review": {
      const feedback = "The scripted agent approves everything. It has not judged this work.";
      return { actions: [say(feedback)], result: { verdict: "approve", feedback } };
    }
    case "triage":
      return { actions: [say("The scripted agent treats every issue as small. Go ahead.")] };
    case "research": {
      const answer =
        "The scripted agent cannot research a question. Run the demo with a real agent for an answer.";
      return { actions: [say(answer)], result: { answer } };
    }
    case "plan":
      return {
        actions: [say("The scripted agent cannot plan, so I will draft one placeholder issue.")],
        result: { issues: [{ title: `Follow up on discussion ${job.issue}`, body: DISCLOSURE }] },
      };
    default:
      return { actions: [say(`There is no script for the role "${job.role}", so I change nothing.`)] };
  }
}

function workFor({ prompt, cwd, issue }: Job): Pick<DemoIssue, "actions" | "summary"> {
  const text = prompt.toLowerCase();
  // A body may mention another issue, but the issue's own title comes before it.
  const place = ({ title }: DemoIssue): number => text.indexOf(title.toLowerCase());
  const [named] = demoIssues.filter((known) => place(known) >= 0).sort((a, b) => place(a) - place(b));
  if (named?.actions.every((action) => applies(action, cwd))) return named;

  const path = `notes/issue-${issue}.md`;
  const note = existsSync(join(cwd, path))
    ? "\nThe scripted agent was asked again. It cannot act on feedback.\n"
    : `# Issue ${issue}\n\nA scripted agent wrote this note. It has no script for this work, so it changed nothing else.\n`;
  return {
    actions: [
      say("I have no script for this work, so I will leave a note that says so."),
      call("append", { path, text: note }),
    ],
    summary: `Writes a note in \`${path}\`. It does not do what was asked: that takes a real agent.`,
  };
}

/** False in another repository, and once the change has been made. */
function applies(action: Action, cwd: string): boolean {
  if (action.kind !== "call" || typeof action.params !== "object") return true;
  const { path, from, text } = action.params;
  if (typeof path !== "string") return true;
  if (!existsSync(join(cwd, path))) return false;
  const content = readFileSync(join(cwd, path), "utf8").replaceAll("\r\n", "\n");
  if (typeof from === "string") return content.includes(from);
  return typeof text !== "string" || !content.includes(text);
}

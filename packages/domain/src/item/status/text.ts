import { short } from "../../rules/commands/fields";
import { bullets, paragraphs } from "../../rules/prompts/parts";
import { approverOf } from "../../rules/risk/risk";
import { ICONS, type Icon } from "../../words/text/icons";
import { clip, neutralise, neutraliseLine } from "../../words/text/neutralise";
import { entryOf } from "../inbox";
import type { ItemKind } from "../kind";
import type { Ending } from "../life";
import type { PlanInput } from "../plan/input";
import type { Plan } from "../plan/plan";
import { isMerge } from "../plan/rejection";
import type { WaitReason } from "../plan/wait";
import type { ItemState } from "../state";
import { itemUrl } from "../url";
import { offerOf } from "./offer";

interface Status {
  icon: Icon;
  headline: string;
  details?: string;
  whatToType?: string;
}

const ENDINGS: Record<Ending, Status> = {
  merged: { icon: "success", headline: "Merged" },
  completed: { icon: "success", headline: "Done" },
  closed: {
    icon: "blocked",
    headline: "Work has ended",
    details: "It was closed or called off, with nothing merged.",
  },
  abandoned: { icon: "blocked", headline: "Abandoned", whatToType: "Comment `/lfg` to start again." },
  disconnected: { icon: "blocked", headline: "Ended when the repository was disconnected" },
  gone: { icon: "blocked", headline: "Work has ended" },
};

/** These wait for a person and have no inbox entry. */
const QUIET_WAITS: WaitReason[] = ["parked", "rejected", "label", "review"];

const MOST_REASONS = 20;

/** The whole status comment, as the item now stands. */
export function statusText(kind: ItemKind, input: PlanInput): string {
  const { state, capacity } = input;
  const { icon, headline, details, whatToType } = statusOf(state);
  return paragraphs(
    `### ${ICONS[icon]} ${headline}`,
    details,
    kind.briefing?.(input),
    whatToType,
    `<sub>Checkweigh keeps this comment up to date. [Every step and its receipt](${itemUrl(capacity.dashboardUrl, state.key)})</sub>`,
  );
}

function statusOf(state: ItemState): Status {
  const { life, step, wait } = state;
  const entry = entryOf(state);
  const name = short(offerOf(state)?.name ?? "");
  if (step?.status === "awaiting") return approvalStatus(step.plan, name);
  const details = neutralise(clip(entry?.summary ?? wait?.summary ?? "", 6000));
  if (life.status === "over") return { ...ENDINGS[life.ending], ...(entry && { details }) };
  switch (entry?.kind) {
    case "proposal": {
      const whatToType = `${howToDecide(name)} Approving takes the approver role in Checkweigh.`;
      return { icon: "start", headline: "A proposal waits for approval", details, whatToType };
    }
    case "question": {
      const whatToType = "A reply from anyone with write access resumes the work.";
      return { icon: "blocked", headline: "The agent has a question", details, whatToType };
    }
    case "stuck":
      return {
        icon: "failure",
        headline: "Stuck",
        details,
        whatToType: "If it does not go on by itself once the cause is mended, comment `/retry`.",
      };
    default:
      return wait && QUIET_WAITS.includes(wait.reason)
        ? {
            icon: "blocked",
            headline: "Waiting",
            details,
            ...(wait.reason === "rejected" && {
              whatToType: "Comment `/fix` followed by what should change, or `/retry` to be asked again.",
            }),
          }
        : { icon: "iterate", headline: "Under way", details: "Nothing is needed from you now." };
  }
}

function approvalStatus(plan: Plan, name: string): Status {
  const { summary, risk, reasons, canRun } = plan;
  const grade = `**Risk:** ${risk.replace(/^./, (letter) => letter.toUpperCase())}`;
  // The summary says what a merge's command would. Anyone may be able to read the comment, so it does not say where a secret is.
  const told = reasons
    .filter(({ code }) => !isMerge(plan) || code !== plan.commands[0]?.kind)
    .map(({ code, message }) =>
      code === "secret" ? "The dashboard has a further reason." : neutraliseLine(clip(message, 700)),
    );
  const more = told.length > MOST_REASONS ? [`and ${told.length - MOST_REASONS} more, on the dashboard`] : [];
  return {
    icon: canRun ? "blocked" : "failure",
    headline: canRun ? "Waiting for approval" : "Blocked",
    details: paragraphs(
      neutraliseLine(clip(canRun ? summary : `Checkweigh will not do this: ${summary}`, 2000)),
      isMerge(plan) ? `**Commit:** ${name} · ${grade}` : grade,
      bullets([...told.slice(0, MOST_REASONS), ...more]),
    ),
    whatToType: whatDecides(plan, name),
  };
}

function whatDecides({ risk, canRun, openToWriters }: Plan, name: string): string {
  if (!canRun) return "No approval can make this run. Remove the cause, or reject it on the dashboard.";
  if (risk === "critical") return "An admin decides a Critical plan, on the dashboard or with the CLI.";
  const role = `the ${approverOf(risk)} role in Checkweigh`;
  const { except = null, remarksBy = [] } = openToWriters ?? {};
  const [remarker] = remarksBy;
  if (!openToWriters || remarksBy.length > 1 || remarker === "" || remarker === except)
    return `${howToDecide(name)} Approving takes ${role}.`;
  const writers = remarker ?? `Any writer${except ? " but its author" : ""}`;
  return `${howToDecide(name)} ${writers} may approve, and so may anyone with ${role}.`;
}

function howToDecide(name: string): string {
  return `Comment \`/approve ${name}\` to approve, or \`/reject\` followed by what should change.`;
}

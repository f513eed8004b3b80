import { holdsAmong } from "../../delivery/hold-label";
import type { Veto } from "../../item/plan/veto";
import { stopsAmong, type SlashName } from "../../item/slash/slash";
import { isAside } from "../../item/terms";
import { baseNameOf } from "./routing";
import { slashesOf } from "./slash";
import { isAdopted, isOffLimits, pullOf, type IssueObservation } from "./snapshot";

export function objections(input: IssueObservation): Veto[] {
  const found: (Veto | false)[] = [
    isOffLimits(input) && {
      cause: "humanOnly",
      summary: "The issue is for people only now.",
    },
    input.snapshot.issue.state === "closed" && { cause: "closed", summary: "The issue was closed." },
  ];
  return [
    ...found.filter((veto) => veto !== false),
    ...stopsAmong(slashesOf(input)),
    ...holdsAmong(input.policy, input.snapshot.issue, pullOf(input)),
  ];
}

/** A writer's command, of these, that asks for other work and has not been taken yet. In words. */
export function redirection(input: IssueObservation, names: SlashName<"issue">[]): string | null {
  const order = slashesOf(input).find(
    ({ name, text, comment }) =>
      comment.author.canWrite && names.includes(name) && (name === "reset" || text),
  );
  return order ? `${order.comment.author.login} said /${order.name}.` : null;
}

/** Why what an agent is doing is no longer wanted. */
export function interruption(input: IssueObservation): string | null {
  const { step } = input.state;
  if (step && isAside(step.plan)) return stopsAmong(slashesOf(input))[0]?.summary ?? null;
  const pull = pullOf(input);
  if (pull && pull.state !== "open") return `#${pull.number} was ${pull.state}.`;
  if (pull && isAdopted(input.snapshot) && baseNameOf(input.snapshot) !== input.state.work.attempt.base)
    return `#${pull.number} now targets ${pull.base}.`;
  return (
    objections(input).find(({ cause }) => cause !== "label")?.summary ??
    redirection(input, ["reset", "pivot"])
  );
}

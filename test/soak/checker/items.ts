import { commandOf, entriesOf, repoOf, type Entry, type Json, type Log, type Step } from "./log";
import type { Breach, Merge } from "./merges";

/** What holds for an item as a whole, once the work has come to rest. */
export function breachesOfItem(log: Log, stream: string, merges: Merge[]): Breach[] {
  const entries = log.streams.get(stream) ?? [];
  const steps = log.steps.filter((step) => step.stream === stream);
  const last = entries.findLast(({ event }) => ["item.started", "item.finished"].includes(event.type));
  if (!last) return [];
  const { outcome } = last.event;
  const pushed = steps.findLast(
    (step) => commandOf(step, "git.push") && entriesOf(step, "command.started").length > 0,
  );
  const tree = pushed && commandOf(pushed, "git.push").tree;
  // A person may have pushed on top of it.
  const carrying = merges.filter(
    ({ step, heads, history, parent }) =>
      step.stream === stream ||
      (repoOf(step.stream) === repoOf(stream) &&
        heads.some((head) => history.treesBetween(parent, head).includes(tree))),
  );
  const lastHead = entries.findLast(({ event }) => event.type === "branch.headSeen")?.event.sha;
  // A push can cross a train's merge. The item then goes on, and the rest merges later.
  const whole = carrying.filter(({ step, heads }) => step.stream === stream || heads.includes(lastHead));
  const lacksLastPush = outcome === "merged" && carrying.length > 0 && whole.length === 0;
  const reports: Json[] = steps.flatMap((step) =>
    entriesOf(step, "run.ended").map(({ event }) => event.report),
  );
  const hasOwnTrouble = reports.some(({ failure }) => failure?.cause === "error");

  const findings: [Breach[0], string | false][] = [
    [
      "only-what-was-seen",
      outcome === "merged" && carrying.length === 0 && "it is called merged, and is not in git",
    ],
    [
      "nothing-is-silent",
      outcome !== "merged" && whole.length > 0 && "it is in git, and is not called merged",
    ],
    ["nothing-is-silent", lacksLastPush && "its train left its last push behind"],
    ["one-tree", whole.length > 1 && "it was merged twice"],
    [
      "nothing-is-silent",
      outcome === "merged" && hasLostWork(entries, steps) && "a run's work was dropped untold",
    ],
    ["nothing-is-silent", !outcome && !isInInbox(entries) && "it is unfinished, and not in the inbox"],
    [
      "no-item-stops-another",
      !outcome && !hasOwnTrouble && "it is unfinished, though its own runs did not fail",
    ],
  ];
  return findings.flatMap(([law, what]): Breach[] => (what ? [[law, what]] : []));
}

/** Each change that a run leaves is pushed, or is given to a later run, or its drop is told. */
function hasLostWork(entries: Entry[], steps: Step[]): boolean {
  const used = new Set(
    steps.flatMap(({ plan }) => plan.commands.flatMap(({ patch, carry }: Json) => [patch, carry?.patch])),
  );
  const toldAt = entries.findLast(({ event }) => event.type === "work.dropped")?.order ?? -1;
  return entries.some(({ order, event: { type, report } }) => {
    const change = type === "run.ended" && report.change;
    return change && !change.isEmpty && !used.has(change.patch) && order > toldAt;
  });
}

function isInInbox(entries: Entry[]): boolean {
  const { event } =
    entries.findLast((entry) => /^item\.(waiting|overdue|idle)$/.test(entry.event.type)) ?? {};
  return (
    event?.type === "item.overdue" ||
    Boolean(event?.wait?.ask) ||
    ["approval", "hold"].includes(event?.wait?.reason)
  );
}

import { choiceOf } from "../arguments";
import type { Entry, Status } from "../server/replies";
import { agentTable, itemTable, nameOf, pauses, unfinishedFirst } from "../terminal/tables";
import { counted } from "../terminal/text";
import type { Context } from "./context";

const FINISHED_SHOWN = 10;

export async function status({ server, options, show }: Context): Promise<void> {
  const reply = await server.call<Status>("GET", "/status");
  const items = reply.items.map(({ repo, issue, state, standing, waitingFor }) => ({
    repo,
    issue,
    state,
    standing,
    waitingFor,
  }));
  const agents = reply.agents.map(({ id, state, standing, issue }) => ({ id, state, standing, issue }));
  show({ items, agents }, () => {
    const unfinished = reply.items.filter(({ outcome }) => outcome === null).length;
    const shown = unfinishedFirst(reply.items).slice(
      0,
      options.all ? undefined : unfinished + FINISHED_SHOWN,
    );
    const hidden = items.length - shown.length;
    return [
      ...pauses(reply),
      ...(shown.length > 0 ? itemTable(shown) : ["No items yet. Comment /lfg on an issue to start one."]),
      ...(hidden > 0 ? [`Add --all for ${counted(hidden, "more finished item")}.`] : []),
      "",
      ...agentTable(reply.agents),
    ];
  });
}

export async function inbox({ server, show }: Context): Promise<void> {
  const { entries } = await server.call<{ entries: Entry[] }>("GET", "/inbox");
  show(
    entries.map(({ id, kind, repo, issue, risk, summary }) => ({ id, kind, repo, issue, risk, summary })),
    () => (entries.length > 0 ? entries.flatMap(entryLines).slice(0, -1) : ["Nothing waits for you."]),
  );
}

function entryLines(entry: Entry): string[] {
  const { id, kind, risk, title, summary, proof, verbs } = entry;
  const own = verbs.filter((verb) => ["approve", "reject", "answer"].includes(verb));
  const choices = verbs.filter((verb) => !own.includes(verb)).map(choiceOf);
  return [
    [id, risk ? `${kind} (${risk})` : kind, nameOf(entry), title].filter(Boolean).join("  "),
    ...summary.split(/\r?\n/).map((line) => `  ${line}`),
    ...(proof ? [`  Proof: ${proof}`] : []),
    ...(kind === "approval" ? [`  → checkweigh diff ${id}`] : []),
    ...(own.length > 0
      ? [`  → checkweigh ${own.join("|")} ${id}${own.includes("answer") ? " TEXT" : ""}`]
      : []),
    ...(choices.length > 0 ? [`  → checkweigh resolve ${id} ${choices.join("|")}`] : []),
    "",
  ];
}

import type { Reopened, Start } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import type { Source } from "../sources/sources";
import { AgentHistory } from "./agent-history";
import { capture } from "./capture";
import { Change } from "./change";
import { WorktreeFiles } from "./files";
import { Linked } from "./linked";
import { takeMemento } from "./memento";

export async function reopen(
  mirror: Mirror,
  name: string,
  run: string,
  source: () => Promise<Source>,
): Promise<Reopened | null> {
  const files = new WorktreeFiles(mirror, name);
  const memento = await takeMemento(files, run);
  if (!memento) return null;
  const { base, mergeParent, defaultBranch, checkedOut, unmarkedConflicts, setUp } = memento;
  const start: Start = {
    base,
    mergeParent,
    carry: null,
    ...(defaultBranch && { origin: { url: "", defaultBranch, refs: {} } }),
  };
  const linked = new Linked(files, source, start, checkedOut);
  const change = new Change(files, checkedOut, setUp);
  const history = new AgentHistory(files, start);
  return {
    unmarkedConflicts,
    capture: () => capture({ mirror, base, change, linked }, [], (tree) => linked.movedSubmodules(tree)),
    mergeParent: () => history.mergeParent(),
    undoneBy: (tree) => history.undoneBy(tree),
  };
}

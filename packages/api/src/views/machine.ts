import {
  ISSUE_STAGES,
  itemStream,
  STAGE_MOVES,
  type Instant,
  type KnownItemEvent,
  type Recorded,
} from "@checkweigh/domain";

export interface MachineView {
  stages: string[];
  /** The usual moves, and any other that this issue made. */
  moves: { from: string; to: string; times: number }[];
  /** Oldest first; the last is where it is. */
  path: { stage: string; at: Instant }[];
}

/** A start may enter at nearly any stage, and drawing all of those moves would hide the rest. */
const ENTRANCES = ["backlog", "merged", "closed"];
const STARTS_AND_ENDS = [
  ["backlog", "triage"],
  ["landed", "merged"],
  ["bundled", "merged"],
  ["phases", "closed"],
] as const;

export function machineView(id: string, history: Recorded<KnownItemEvent>[]): MachineView {
  const usual = Object.entries(STAGE_MOVES)
    .filter(([from]) => !ENTRANCES.includes(from))
    .flatMap(([from, targets]) => targets.map((to) => [from, to] as const));
  const moves: MachineView["moves"] = [...usual, ...STARTS_AND_ENDS].map(([from, to]) => ({
    from,
    to,
    times: 0,
  }));
  const path = history.slice(0, 1).map(({ at }) => ({ stage: "backlog", at }));

  let state = itemStream.initialState(id);
  for (const { event, at, actor } of history) {
    const from = state.stage;
    state = itemStream.evolve(state, event, { at, actor });
    const to = state.stage;
    if (from === to) continue;
    path.push({ stage: to, at });
    const move = moves.find((one) => one.from === from && one.to === to);
    if (move) move.times += 1;
    else moves.push({ from, to, times: 1 });
  }
  return { stages: [...ISSUE_STAGES], moves, path };
}

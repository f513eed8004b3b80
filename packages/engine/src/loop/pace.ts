import type { Command, Instant } from "@checkweigh/domain";
import type { Engine } from "../engine";

/** The part of each limit that is kept for merges, so that labels and comments cannot hold one up. */
const KEPT_FOR_MERGES = 0.1;
/** A write reaches the forge a little after it is counted here. */
const SLACK = 1.05;

/** How many of the forge's counted writes a command takes, at most. A push by git is not one. */
function costOf(command: Command): number {
  switch (command.kind) {
    case "git.removeWorktree":
      return 0;
    case "git.push":
    case "git.pushTrain":
    case "git.pushRevert":
      return command.mustSign ? 4 : 0;
    case "github.setStatus":
      return 2;
    default:
      return 1;
  }
}

/** Takes the command's place in the write limits that all workers share. Returns when to ask again if there is none. */
export function pace(engine: Engine, command: Command): Promise<Instant | null> {
  const isMerge = command.kind === "github.merge" || command.kind === "github.enqueue";
  return admit(engine, costOf(command), isMerge ? 1 : 1 - KEPT_FOR_MERGES);
}

/** As `pace`, for one write that is no step's. */
export function paceWrite(engine: Engine): Promise<Instant | null> {
  return admit(engine, 1, 1 - KEPT_FOR_MERGES);
}

async function admit(
  { store, settings, forge, clock }: Engine,
  cost: number,
  share: number,
): Promise<Instant | null> {
  const { writeLimits } = settings.usesForgeLimits ? forge.capabilities : settings;
  if (cost === 0 || writeLimits.length === 0) return null;
  const limits = writeLimits.map(({ most, spanMs }) => ({
    most: Math.max(cost, Math.floor(most * share)),
    spanMs: spanMs * SLACK,
  }));
  return store.admitWrites(cost, limits, clock.now());
}

import type { AnyStream } from "../../item/aggregate";
import { budgetStream } from "../../item/runs/budget";
import { alarmStream } from "../alarm/alarms";
import { fleetStream } from "../fleet/fleet";
import { itemStream } from "../items";
import { ITEM_KINDS } from "../kinds";
import { objectiveStream } from "../repo/objective";
import { repoStream } from "../repo/repo";

/** Raise when the shape of any state changes: checkpoints of another format are ignored. */
export const STATE_FORMAT = 10;

const STREAMS: Record<string, AnyStream> = {
  ...Object.fromEntries(ITEM_KINDS.map((name) => [name, itemStream])),
  repo: repoStream,
  fleet: fleetStream,
  budget: budgetStream,
  objective: objectiveStream,
  alarms: alarmStream,
};

export function streamOf(id: string): AnyStream {
  const [prefix = ""] = id.split(":", 1);
  const stream = Object.hasOwn(STREAMS, prefix) ? STREAMS[prefix] : undefined;
  if (!stream) throw new Error(`"${id}" names no kind of stream that this version of Checkweigh knows.`);
  return stream;
}

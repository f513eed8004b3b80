import { alarmStream } from "../alarm/alarms";
import { budgetStream } from "../../item/runs/budget";
import { fleetStream } from "../fleet/fleet";
import { itemStream } from "../../item/stream";
import { repoStream } from "../repo/repo";
import type { AnyStream } from "../../words/decider";

/** Raise when the shape of any state changes: checkpoints of another format are ignored. */
export const STATE_FORMAT = 3;

const STREAMS: Record<string, AnyStream> = {
  issue: itemStream,
  discussion: itemStream,
  train: itemStream,
  repo: repoStream,
  fleet: fleetStream,
  budget: budgetStream,
  alarms: alarmStream,
};

export function streamOf(id: string): AnyStream {
  const [prefix = ""] = id.split(":", 1);
  const stream = Object.hasOwn(STREAMS, prefix) ? STREAMS[prefix] : undefined;
  if (!stream) throw new Error(`"${id}" names no kind of stream that this version of Checkweigh knows.`);
  return stream;
}

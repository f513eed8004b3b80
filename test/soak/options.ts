import { statfsSync } from "node:fs";
import { parseArgs } from "node:util";
import { whole } from "../faults/options";

export const USAGE =
  "Usage: npm run soak -- [--issues COUNT] [--seed SEED] [--outage SECONDS] [--disk FOLDER]";

export interface Options {
  issues: number;
  seed: number;
  /** The longest outage of the forge, and twice the longest sleep. */
  outageMs: number;
  /** A folder on a small file system of its own, which holds the data and is filled up now and then. */
  disk: string | undefined;
}

const MAX_DISK_GB = 8;
const MOST = 9_999_999;

export function readOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      issues: { type: "string", default: "1000" },
      seed: { type: "string", default: "1" },
      outage: { type: "string", default: "180" },
      disk: { type: "string" },
    },
  });
  const { disk } = values;
  const { blocks = 0, bsize = 0 } = disk ? statfsSync(disk) : {};
  if (blocks * bsize > MAX_DISK_GB * 2 ** 30)
    throw new Error(
      `The soak fills the file system of ${disk}, so it must be one of its own, of at most ${MAX_DISK_GB} GB.`,
    );
  return {
    issues: whole("issues", values.issues, 1, MOST),
    seed: whole("seed", values.seed, 1, MOST),
    outageMs: whole("outage", values.outage, 1, MOST) * 1000,
    disk,
  };
}

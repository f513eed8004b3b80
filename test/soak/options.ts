import { statfsSync } from "node:fs";
import { parseArgs } from "node:util";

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

function whole(name: string, text: string): number {
  if (/^[1-9]\d{0,6}$/.test(text)) return Number(text);
  throw new Error(`--${name} takes a whole number from 1 to 9999999, not "${text}".`);
}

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
    issues: whole("issues", values.issues),
    seed: whole("seed", values.seed),
    outageMs: whole("outage", values.outage) * 1000,
    disk,
  };
}

import { parseArgs } from "node:util";
import { PLANTED_BUGS, type PlantedBug } from "./planted-bugs";

export const USAGE =
  "Usage: npm run sim -- [--from SEED] [--seeds COUNT] [--jobs COUNT] [--trace] [--bail] [--plant BUG]";

export interface Options {
  from: number;
  seeds: number;
  jobs: number;
  trace: boolean;
  bail: boolean;
  bug: PlantedBug | undefined;
}

const MAX_SEED = 2 ** 32 - 1;

export function whole(name: string, text: string, low: number, high: number): number {
  if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
  throw new Error(`--${name} takes a whole number from ${low} to ${high}, not "${text}".`);
}

export function readOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      from: { type: "string", default: "1" },
      seeds: { type: "string", default: "1000" },
      jobs: { type: "string", default: "1" },
      trace: { type: "boolean", default: false },
      bail: { type: "boolean", default: false },
      plant: { type: "string" },
    },
  });
  const { plant, trace, bail } = values;
  if (plant !== undefined && !Object.hasOwn(PLANTED_BUGS, plant))
    throw new Error(`--plant takes one of: ${Object.keys(PLANTED_BUGS).join(", ")}.`);
  const from = whole("from", values.from, 0, MAX_SEED);
  return {
    from,
    seeds: whole("seeds", values.seeds, 1, MAX_SEED - from + 1),
    jobs: whole("jobs", values.jobs, 1, 64),
    trace,
    bail,
    bug: plant === undefined ? undefined : PLANTED_BUGS[plant],
  };
}

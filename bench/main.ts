import { cpus, loadavg } from "node:os";
import { inspect, parseArgs } from "node:util";
import { measureDashboard } from "./measures/dashboard";
import { measureGitea } from "./measures/gitea";
import { measureIdle } from "./measures/idle";
import { measureLargeRepository } from "./measures/large-repository";
import { measureMemory } from "./measures/memory";
import { measureScaling } from "./measures/scaling";
import { measureSingle, measureWithProof } from "./measures/single";
import { measureStored } from "./measures/stored";
import { measureThroughput } from "./measures/throughput";
import { round } from "./statistics";

const MEASURES: Record<string, () => Promise<object>> = {
  single: measureSingle,
  throughput: measureThroughput,
  idle: measureIdle,
  dashboard: measureDashboard,
  large: measureLargeRepository,
  stored: measureStored,
  memory: measureMemory,
  proof: measureWithProof,
  gitea: measureGitea,
  scaling: measureScaling,
};
const BY_DEFAULT = ["single", "throughput", "idle", "dashboard", "large", "stored"];

const TARGETS: Record<string, { atMost: number } | { atLeast: number }> = {
  reactionP95Ms: { atMost: 500 },
  issueOverheadMs: { atMost: 2800 },
  issuesPerMinute: { atLeast: 40 },
  writesPerIssue: { atMost: 10 },
  countedCallsPerIssue: { atMost: 28 },
  idleCountedCallsPerHour: { atMost: 20 },
  dashboardP95Ms: { atMost: 100 },
  largeRepoRatio: { atMost: 3 },
  storedMb: { atMost: 1 },
  memoryMb: { atMost: 800 },
};

function readOptions(): { json: boolean; only: string[] } {
  try {
    const { values } = parseArgs({
      options: {
        json: { type: "boolean", default: false },
        only: { type: "string", multiple: true, default: BY_DEFAULT },
      },
    });
    const unknown = values.only.find((name) => !Object.hasOwn(MEASURES, name));
    if (unknown !== undefined) throw new Error(`No measure is named "${unknown}".`);
    return values;
  } catch (error) {
    const usage = `Usage: npm run bench -- [--json] [--only ${Object.keys(MEASURES).join("|")}]`;
    console.error(`${(error as Error).message}\n${usage}`);
    process.exit(2);
  }
}

const { json, only } = readOptions();
const results: Record<string, unknown> = {};
const runs = [];
for (const [name, measure] of Object.entries(MEASURES).filter(([name]) => only.includes(name))) {
  const [start, loadBefore] = [Date.now(), round(loadavg()[0] ?? 0)];
  console.error(`Measuring: ${name}.`);
  const result = await measure();
  console.error(inspect(result, { depth: null }));
  Object.assign(results, result);
  runs.push({ name, seconds: Math.round((Date.now() - start) / 1000), loadBefore });
}

const measured = Object.entries(TARGETS).filter(([name]) => name in results);
const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`;
if (json) {
  const first = Object.fromEntries(measured.map(([name]) => [name, results[name]]));
  console.log(JSON.stringify({ ...first, ...results, machine, runs }));
} else {
  console.log(machine);
  console.table(
    measured.map(([measure, goal]) => {
      const result = Number(results[measure]);
      return "atMost" in goal
        ? { measure, result, target: goal.atMost, met: result <= goal.atMost }
        : { measure, result, target: goal.atLeast, met: result >= goal.atLeast };
    }),
  );
}

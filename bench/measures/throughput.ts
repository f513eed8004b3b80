import { MINUTE } from "@checkweigh/domain";
import { withRig } from "../stack/rig";
import { cpuMs, residentMb } from "../stack/usage";
import { round, timed } from "../statistics";
import { runBareScript } from "./bare-script";

const ISSUES = 200;

/** From the first label until the last issue is merged and cleaned up after, on a stack that has just started. */
export async function measureThroughput(issues = ISSUES): Promise<object> {
  const { ms, calls, ...usage } = await withRig({}, async (rig) => {
    const numbers = await rig.file(issues);
    rig.sim.calls.reset();
    const before = cpuMs(rig.stack);
    const ms = await timed(async () => {
      for (const issue of numbers) await rig.label(issue);
      await rig.untilFinished(issues);
    });
    const used = Object.entries(cpuMs(rig.stack)).map(([part, total]) => [
      part,
      Math.round((total - (before[part] ?? 0)) / issues),
    ]);
    return {
      ms,
      calls: rig.sim.calls.of(rig.sim.app().login),
      cpuMsPerIssue: Object.fromEntries(used),
      workerMb: residentMb(rig.stack.pids.worker),
      webMb: residentMb(rig.stack.pids.web),
    };
  });
  const bare = await runBareScript(issues);
  return {
    issuesPerMinute: round((issues * MINUTE) / ms),
    throughput: {
      writesPerIssue: round(calls.writes / issues),
      countedCallsPerIssue: round(calls.counted / issues),
      ...usage,
      bareIssuesPerMinute: round((issues * MINUTE) / bare.ms),
      bareWritesPerIssue: round(bare.calls.writes / issues),
      bareCountedCallsPerIssue: round(bare.calls.counted / issues),
      timesSlowerThanBare: round(ms / bare.ms),
    },
  };
}

import { withRig } from "../stack/rig";
import { residentMb } from "../stack/usage";

const ISSUES = 1000;
const BATCH = 100;

/** Resident memory after each hundred issues. */
export function measureMemory(issues = ISSUES): Promise<object> {
  return withRig({}, async (rig) => {
    const memory = [];
    for (let done = 0; done < issues;) {
      const batch = await rig.file(Math.min(BATCH, issues - done));
      for (const issue of batch) await rig.label(issue);
      await rig.untilFinished((done += batch.length));
      const { worker, web } = rig.stack.pids;
      memory.push({ issues: done, workerMb: residentMb(worker), webMb: residentMb(web) });
      console.error(JSON.stringify(memory.at(-1)));
    }
    return { memoryMb: memory.map(({ workerMb, webMb }) => workerMb + webMb).at(-1), memory };
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { WITH_PROOF } from "../stack/github";
import { withRig, type Rig } from "../stack/rig";
import { percentile, round } from "../statistics";

const ISSUES = 20;
/** Lets an issue's last webhooks and the sweep after its merge pass, so that their calls count as its own. */
export const AFTERMATH_MS = 800;

/** One small issue at a time, after one that clones the repository and tries its tests. */
export function measureSingle(issues = ISSUES, policy?: string): Promise<object> {
  return withRig({ policy }, async (rig) => {
    const [first = 0, ...rest] = await rig.file(issues + 1);
    const cold = await follow(rig, first, 1);
    rig.sim.calls.reset();
    const samples = [];
    for (const issue of rest) samples.push(await follow(rig, issue, samples.length + 2));

    const { writes, counted, byRoute } = rig.sim.calls.of(rig.sim.app().login);
    const reactions = samples.map(({ reactionMs }) => reactionMs);
    const merges = samples.map(({ mergedMs }) => mergedMs);
    return {
      reactionP95Ms: percentile(reactions, 0.95),
      issueOverheadMs: percentile(merges, 0.5),
      writesPerIssue: round(writes / issues),
      countedCallsPerIssue: round(counted / issues),
      single: {
        reactionMedianMs: percentile(reactions, 0.5),
        overheadP95Ms: percentile(merges, 0.95),
        firstReactionMs: round(cold.reactionMs),
        firstOverheadMs: round(cold.mergedMs),
        callsPerIssue: Object.fromEntries(
          Object.entries(byRoute).map(([route, calls]) => [route, round(calls / issues)]),
        ),
      },
    };
  });
}

export async function measureWithProof(): Promise<object> {
  return { withProof: await measureSingle(ISSUES, WITH_PROOF) };
}

/** Times start as the label is sent, a little before its webhook is. */
export async function follow(
  rig: Rig,
  issue: number,
  finished: number,
): Promise<{ reactionMs: number; mergedMs: number }> {
  const app = rig.sim.app().login;
  const writes: { route: string; afterMs: number }[] = [];
  const start = performance.now();
  const stopListening = rig.sim.onExchange(({ login, isWrite, route, status }) => {
    if (login === app && isWrite && status < 300) writes.push({ route, afterMs: performance.now() - start });
  });
  await rig.label(issue);
  await rig.untilFinished(finished);
  await sleep(AFTERMATH_MS);
  stopListening();
  const merge = writes.find(({ route }) => route.endsWith("/merge"));
  if (!writes[0] || !merge) throw new Error(`#${issue} finished, but the simulator saw no merge.`);
  return { reactionMs: writes[0].afterMs, mergedMs: merge.afterMs };
}

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createStore } from "@checkweigh/store";
import { startCheckweigh, type Stack } from "../../test/e2e/stack";
import { hostGitHub, REPO, type Host } from "./github";

export const AGENTS = 20;
export const INSTANT_AGENT =
  'if [ "$CHECKWEIGH_ROLE" = implement ]; then echo "Note $CHECKWEIGH_ISSUE" > "note-$CHECKWEIGH_ISSUE.txt"; fi';
const PATIENCE_MS = 300_000;

export interface Rig extends Host {
  stack: Stack;
  store: ReturnType<typeof createStore>;
  /** Waits for a count to reach its goal. Throws if it stands still for five minutes. */
  until(what: string, goal: number, count: () => number | Promise<number>): Promise<void>;
  /** Waits until this many issues are merged, verified and cleaned up after. */
  untilFinished(goal: number): Promise<void>;
}

interface RigOptions {
  policy?: string;
  /** A git repository to serve, with a policy of its own, in place of the tiny one. */
  from?: string;
  /** More repositories like it. */
  others?: string[];
  webhooks?: boolean;
  settings?: Record<string, string>;
}

/** Runs `checkweigh start` as a GitHub App against a simulator in this process, for as long as `measure` takes. */
export async function withRig<Result>(
  { policy, from, others = [], webhooks = true, settings }: RigOptions,
  measure: (rig: Rig) => Promise<Result>,
): Promise<Result> {
  const cleanUps: (() => Promise<void>)[] = [];
  try {
    const host = await hostGitHub(policy, from, others);
    cleanUps.unshift(host.close);
    const { id, privateKey } = host.sim.app();
    const secret = randomUUID();
    const stack = await startCheckweigh(
      [
        ...[REPO, ...others].flatMap((repo) => ["--repo", repo]),
        "--agents",
        String(AGENTS),
        "--runner-command",
        INSTANT_AGENT,
      ],
      {
        GITHUB_API_URL: host.sim.apiUrl,
        GITHUB_APP_ID: String(id),
        GITHUB_APP_PRIVATE_KEY: privateKey,
        GITHUB_WEBHOOK_SECRET: secret,
        CHECKWEIGH_PACING: "false",
        ...settings,
      },
    );
    cleanUps.unshift(() => stack.stop());
    if (webhooks) host.sim.setWebhook({ url: `${stack.dashboardUrl}/api/github/webhook`, secret });

    const store = openStore(stack);
    cleanUps.unshift(() => store.close());
    const until: Rig["until"] = (what, goal, count) =>
      reach(goal, count, async (reached) => {
        const { items } = await stack.api("/status");
        return `Only ${reached} of ${goal} ${what}.\n${JSON.stringify(items.slice(0, 20))}\n${stack.logs()}`;
      });
    const untilFinished = (goal: number): Promise<void> =>
      until("issues finished", goal, () => store.prisma.item.count({ where: { outcome: "merged" } }));
    await until("first polls ended", 1, async () => Number(Boolean(await store.pollCursor(REPO))));
    return await measure({ ...host, stack, store, until, untilFinished });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

export function openStore({ dataDir }: Stack): Rig["store"] {
  const instance = JSON.parse(readFileSync(join(dataDir, "instance.json"), "utf8"));
  return createStore({ url: instance.databaseUrl, secret: instance.secret });
}

export async function reach(
  goal: number,
  count: () => number | Promise<number>,
  explain: (reached: number) => Promise<string>,
): Promise<void> {
  let best = { count: 0, at: Date.now() };
  for (let now = await count(); now < goal; now = await count()) {
    if (now > best.count) best = { count: now, at: Date.now() };
    if (Date.now() - best.at > PATIENCE_MS) throw new Error(await explain(now));
    await sleep(200);
  }
}

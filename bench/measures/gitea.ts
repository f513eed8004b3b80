import { randomUUID } from "node:crypto";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { issueId, type KnownItemEvent, type Recorded } from "@checkweigh/domain";
import { startCi } from "../../test/e2e/gitea/ci";
import { startCheckweigh } from "../../test/e2e/stack";
import { startGitea, type RealGitea } from "../../test/gitea/server";
import { SMALL_ISSUE, UNATTENDED } from "../stack/github";
import { INSTANT_AGENT, openStore, reach } from "../stack/rig";
import { percentile, round } from "../statistics";
import { AFTERMATH_MS } from "./single";

const REPO = "maintainer/shop";
const ISSUES = 10;

/** `single`'s issue on a real Gitea, with webhooks. Calls are counted from Gitea's own access log. */
export async function measureGitea(issues = ISSUES): Promise<object> {
  const cleanUps: (() => unknown)[] = [];
  try {
    const logs = mkdtempSync(join(tmpdir(), "checkweigh-bench-gitea-"));
    cleanUps.unshift(() => rmSync(logs, { recursive: true, force: true }));
    // Gitea runs under an account of its own if we are root.
    chmodSync(logs, 0o777);
    const template = "{{.Identity}} {{.Ctx.Req.Method}} {{.Ctx.Req.URL.Path}}";
    const log = { ROOT_PATH: logs, "logger.access.MODE": "file", ACCESS_LOG_TEMPLATE: template };
    const gitea = await startGitea({ settings: { log, "log.file": { LEVEL: "Info" } } });
    cleanUps.unshift(gitea.close);
    const maintainer = await gitea.addUser("maintainer");
    await gitea.addUser("checkweigh");
    await gitea.addRepository(REPO, { writers: ["checkweigh"] });
    await gitea.commit(maintainer, REPO, "main", { ".checkweigh.yml": UNATTENDED });
    await maintainer.api("POST", `/repos/${REPO}/labels`, { name: "route:ready", color: "#00aa00" });
    const ci = await startCi(maintainer, REPO);
    cleanUps.unshift(ci.close);
    await addHook(gitea, ["push"], { url: ci.url });

    const secret = randomUUID();
    const stack = await startCheckweigh(
      ["--gitea-url", gitea.url, "--repo", REPO, "--runner-command", INSTANT_AGENT],
      {
        GITEA_TOKEN: await gitea.addToken("checkweigh"),
        GITEA_WEBHOOK_SECRET: secret,
        CHECKWEIGH_WRITERS: "maintainer",
      },
    );
    cleanUps.unshift(() => stack.stop());
    await addHook(gitea, ["push", "issues", "pull_request", "status"], {
      url: `${stack.dashboardUrl}/api/webhook`,
      secret,
    });
    const store = openStore(stack);
    cleanUps.unshift(() => store.close());

    async function follow(finished: number): Promise<number> {
      const { number } = await maintainer.api("POST", `/repos/${REPO}/issues`, SMALL_ISSUE);
      const start = Date.now();
      await maintainer.api("POST", `/repos/${REPO}/issues/${number}/labels`, { labels: ["route:ready"] });
      const merged = (): Promise<number> => store.prisma.item.count({ where: { outcome: "merged" } });
      await reach(finished, merged, async () => `#${number} did not merge.\n${stack.logs()}`);
      await sleep(AFTERMATH_MS);
      return mergedAt(await store.history(issueId(REPO, number))) - start;
    }
    const ownCalls = (): string[] =>
      readFileSync(join(logs, "access.log"), "utf8").match(/(?<=^checkweigh )\w+ \/api\/.*/gm) ?? [];

    await follow(1);
    const earlier = ownCalls().length;
    const times = [];
    while (times.length < issues) times.push(await follow(times.length + 2));
    const calls = ownCalls().slice(earlier);
    if (calls.length === 0) throw new Error("Gitea's access log names no call of Checkweigh's.");
    const routes = calls.map((call) => call.replace(/\b[0-9a-f]{40}\b|(?<!v)\d+/g, "N"));
    const perIssue = (some: string[]): number => round(some.length / issues);
    return {
      gitea: {
        overheadMs: percentile(times, 0.5),
        apiWritesPerIssue: perIssue(calls.filter((call) => !call.startsWith("GET "))),
        apiCallsPerIssue: perIssue(calls),
        callsPerIssue: Object.fromEntries(
          [...new Set(routes)].map((route) => [route, perIssue(routes.filter((one) => one === route))]),
        ),
      },
    };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

function addHook({ admin }: RealGitea, events: string[], config: object): Promise<unknown> {
  const hook = { type: "gitea", active: true, events, config: { ...config, content_type: "json" } };
  return admin.api("POST", `/repos/${REPO}/hooks`, hook);
}

/** Gitea's own times are in whole seconds, so this is when its answer to the merge was recorded. */
function mergedAt(history: Recorded[]): number {
  const events = history as Recorded<KnownItemEvent>[];
  const planned = events.findLastIndex(
    ({ event }) =>
      event.type === "step.planned" && event.plan.commands.some(({ kind }) => kind === "github.merge"),
  );
  const ended = events.slice(planned).find(({ event }) => event.type === "step.executed");
  return Date.parse(ended?.at ?? "");
}

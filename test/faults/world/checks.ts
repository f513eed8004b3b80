import { MINUTE, SECOND, type Check } from "@checkweigh/domain";
import { reportCheck } from "../ports/github/checks";
import { BASES, MAIN } from "../ports/github/hub";
import { passesOnBase, passesTests } from "./code";
import type { Setup } from "./setup";
import type { Web } from "./web";
import type { World } from "./world";

/** The names of the checks that run on every pull request. */
export function checksOf({ checksMs, lateCheck }: Setup): string[] {
  if (checksMs === null) return [];
  return lateCheck ? ["ci", "e2e"] : ["ci"];
}

/** Returns the way to start the checks on each open pull request's head, and each base's, that has had none. */
export function continuousIntegration(world: World, web: Web): () => void {
  const { hub, time, random, setup, maintainer } = world;
  /** The branch on which each commit's checks began. */
  const started = new Map<string, string>();
  const report = (sha: string, name: string, status: Check["status"]): void =>
    hub.write(maintainer, (scope) => reportCheck(scope, sha, name, status));
  if (setup.lateCheck === "usual")
    hub.write(maintainer, ({ site }) => void (site.usualChecks = checksOf(setup)));

  function finish(sha: string, name: string, branch: string): void {
    const passesHere = BASES.includes(branch) ? passesOnBase : passesTests;
    const passes = passesHere(hub.commits.files(sha)) && !world.strikes("checkFlakes");
    world.log(() => `${name} ${passes ? "passes" : "fails"} on ${branch}: ${sha.slice(0, 7)}`);
    report(sha, name, passes ? "passed" : "failed");
    web.sendWebhook([{ kind: "branch", name: branch, isDefault: branch === MAIN }]);
  }

  world.on("landed", ({ method, args: [runId] }) => {
    if (method !== "rerunFailedJobs") return;
    const [sha = "", name = ""] = String(runId).split(" ");
    time.after(random.between(2, setup.checksMs ?? 2), () => finish(sha, name, started.get(sha) ?? ""));
  });

  return () => {
    if (setup.checksMs === null) return;
    for (const base of setup.checksBases ? BASES : []) {
      const sha = hub.site.branches[base];
      if (!sha || started.has(sha)) continue;
      started.set(sha, base);
      const ms = random.between(2, setup.checksMs);
      time.after(ms / 2, () => report(sha, "ci", "pending"));
      time.after(ms, () => finish(sha, "ci", base));
    }
    for (const { state, headSha, head } of Object.values(hub.site.pulls)) {
      if (state !== "open" || started.has(headSha)) continue;
      started.set(headSha, head);
      const end = (name: string) => (): void => finish(headSha, name, head);
      const ms = random.between(2, setup.checksMs);
      if (setup.lateCheck === "queued") time.after(0, () => report(headSha, "e2e", "queued"));
      time.after(ms / 2, () => report(headSha, "ci", "pending"));
      time.after(ms, end("ci"));
      // Some come after the wait for a missing check is over, so that a merge's risk falls while it is offered.
      const lateMs = random.chance(0.2)
        ? 10 * MINUTE + random.between(0, 30 * SECOND)
        : random.between(SECOND, 2 * MINUTE);
      if (setup.lateCheck) time.after(ms + lateMs, end("e2e"));
    }
  };
}

import { MINUTE, SECOND, type Check } from "@checkweigh/domain";
import { passesTests } from "./agents";
import type { Setup } from "./setup";
import type { Web } from "./web";
import type { World } from "./world";

/** The names of the checks that run on every pull request. */
export function checksOf({ checksMs, lateCheck }: Setup): string[] {
  if (checksMs === null) return [];
  return lateCheck ? ["ci", "e2e"] : ["ci"];
}

/** Returns the way to start the checks on each open pull request's head that has had none. */
export function continuousIntegration({ hub, time, random, setup, maintainer }: World, web: Web): () => void {
  const started = new Set<string>();
  const report = (sha: string, name: string, status: Check["status"]): void =>
    hub.write(maintainer, ({ site }) => void (site.checks[sha] = { ...site.checks[sha], [name]: status }));
  if (setup.lateCheck === "usual")
    hub.write(maintainer, ({ site }) => void (site.usualChecks = checksOf(setup)));

  return () => {
    if (setup.checksMs === null) return;
    for (const { state, headSha, head } of Object.values(hub.site.pulls)) {
      if (state !== "open" || started.has(headSha)) continue;
      started.add(headSha);
      const end = (name: string) => (): void => {
        report(headSha, name, passesTests(hub.commits.files(headSha)) ? "passed" : "failed");
        web.sendWebhook([{ kind: "branch", name: head, isDefault: false }]);
      };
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

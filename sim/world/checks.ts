import { passesTests } from "./agents";
import type { Setup } from "./setup";
import type { Web } from "./web";
import type { World } from "./world";

/** The names of the checks that run on every pull request. */
export function checksOf({ checksMs }: Setup): string[] {
  return checksMs === null ? [] : ["ci"];
}

/** Returns the way to start the check on each open pull request's head that has had none. */
export function continuousIntegration({ hub, time, random, setup, maintainer }: World, web: Web): () => void {
  const started = new Set<string>();
  const report = (sha: string, status: "pending" | "passed" | "failed"): void =>
    hub.write(maintainer, ({ site }) => void (site.checks[sha] = { ci: status }));

  return () => {
    if (setup.checksMs === null) return;
    for (const { state, headSha, head } of Object.values(hub.site.pulls)) {
      if (state !== "open" || started.has(headSha)) continue;
      started.add(headSha);
      const ms = random.between(2, setup.checksMs);
      time.after(ms / 2, () => report(headSha, "pending"));
      time.after(ms, () => {
        report(headSha, passesTests(hub.commits.files(headSha)) ? "passed" : "failed");
        web.sendWebhook([{ kind: "branch", name: head, isDefault: false }]);
      });
    }
  };
}

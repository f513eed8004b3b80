import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { startGitHubSim } from "../../packages/github-sim/src/index";
import { openSupervisor } from "../../packages/supervisor/src/index";
import { startDirector } from "./agent/director";
import { temporaryFolder } from "./project/checkout";
import { expectMergedOnce, fileIssue, UNATTENDED } from "./project/issues";
import { startCheckweigh, test, type Stack } from "./stack";

test("with DATABASE_URL and TEMPORAL_ADDRESS it starts neither service, and merges an issue", async () => {
  const repo = "acme/shop";
  const sim = await startGitHubSim({ dir: temporaryFolder() });
  sim.createRepo({ name: repo, files: { ".checkweigh.yml": UNATTENDED } });
  const director = await startDirector();
  const services = await openSupervisor({ dir: temporaryFolder() });
  let stack: Stack | undefined;
  try {
    const [postgres, temporal] = await Promise.all([services.postgres(), services.temporal("team")]);
    stack = await startCheckweigh(["--repo", repo, "--runner-command", director.command], {
      GITHUB_TOKEN: sim.token,
      GITHUB_API_URL: sim.apiUrl,
      DATABASE_URL: postgres.url,
      TEMPORAL_ADDRESS: temporal.address,
      TEMPORAL_NAMESPACE: "team",
      CHECKWEIGH_POLL_SECONDS: "1",
      CHECKWEIGH_PACING: "false",
    });
    stack.cloneUrl = sim.cloneUrl(repo);
    expect(stack.pids).toMatchObject({ postgres: null, temporal: null });
    expect(existsSync(join(stack.dataDir, "temporal"))).toBe(false);
    await expectMergedOnce(stack, await fileIssue(stack, "Add a total"));
  } finally {
    await stack?.stop();
    director.close();
    await Promise.all([services.stop(), sim.close()]);
  }
});

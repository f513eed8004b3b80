import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startGitHubSim } from "@checkweigh/github-sim";
import { expect, it, onTestFinished } from "vitest";
import { examineGitHub } from "./github";

it("fails a token that may push and cannot read checks", async () => {
  const dir = await mkdtemp(join(tmpdir(), "doctor-"));
  const sim = await startGitHubSim({ dir });
  onTestFinished(() => sim.close().then(() => rm(dir, { recursive: true })));
  sim.createRepo({ name: "acme/shop", files: { "README.md": "# Shop\n" } });
  const examine = () =>
    examineGitHub({ GITHUB_API_URL: sim.apiUrl, credential: { kind: "token", token: sim.token } }, [
      "acme/shop",
    ]);

  expect((await examine()).map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
  sim.limitToken(sim.token, ["checks"]);
  expect(JSON.stringify((await examine())[1])).toMatch(/"broken".*cannot read checks/);
});

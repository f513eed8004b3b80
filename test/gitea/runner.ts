import type { RealGitea } from "./server";

const LONGEST_ROW = 32_000;

export interface Runner {
  /** Takes a waiting job, if there is one, and ends it with this log. */
  finishJob(result: "success" | "failure" | "cancelled", log: string): Promise<boolean>;
}

/** Gitea's runner is not on conda-forge, so this reports jobs over its protocol and runs nothing. */
export async function addRunner(gitea: RealGitea, repo: string): Promise<Runner> {
  let identity = {};
  async function call(method: string, body: object) {
    const response = await fetch(`${gitea.url}/api/actions/runner.v1.RunnerService/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...identity },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`Gitea refused the runner's ${method}: ${await response.text()}`);
    return response.json();
  }

  const { token } = await gitea.admin.api("POST", `/repos/${repo}/actions/runners/registration-token`);
  const { runner } = await call("Register", { name: "test", token, labels: ["test"] });
  identity = { "x-runner-uuid": runner.uuid, "x-runner-token": runner.token };

  return {
    async finishJob(result, log) {
      const { task } = await call("FetchTask", {});
      if (!task) return false;
      const time = new Date().toISOString();
      const rows = log.match(new RegExp(`.{1,${LONGEST_ROW}}`, "g")).map((content) => ({ time, content }));
      await call("UpdateLog", { taskId: task.id, rows, noMore: true });
      const state = { id: task.id, result: `RESULT_${result.toUpperCase()}`, stoppedAt: time };
      await call("UpdateTask", { state });
      return true;
    },
  };
}

/** Gives every push a job that the runner can take. */
export const WORKFLOW = {
  ".gitea/workflows/ci.yml":
    "name: ci\non: push\njobs:\n  test:\n    runs-on: test\n    steps:\n      - run: test\n",
};

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from "@temporalio/worker";
import { beforeAll, expect, it } from "vitest";

const folder = join(import.meta.dirname, "../../fixtures/histories");
const read = (name) => readFileSync(join(folder, name), "utf8");
const replay = (text) => Worker.runReplayHistory({ workflowBundle }, JSON.parse(text));
let workflowBundle;

beforeAll(async () => {
  const logger = new DefaultLogger("ERROR");
  Runtime.install({ logger, telemetryOptions: { logging: { filter: "off" } } });
  workflowBundle = await bundleWorkflowCode({ workflowsPath: join(import.meta.dirname, "index.ts"), logger });
});

it.each(readdirSync(folder))(
  "replays %s, so a workflow that is open during an upgrade goes on",
  async (name) => {
    await expect(replay(read(name))).resolves.toBeUndefined();
  },
);

it("refuses a history that today's workflow would not make", async () => {
  const reordered = read("step-and-waits.json").replace('{"name":"execute"}', '{"name":"verify"}');
  await expect(replay(reordered)).rejects.toMatchObject({ name: "DeterminismViolationError" });
});

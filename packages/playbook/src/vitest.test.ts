import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { call, createTestSession, playbook, say, when } from "./index";
import "./vitest";

it.concurrent.for(["first", "second"])(
  "matches one snapshot from any folder (%s)",
  async (_name, { expect }) => {
    const session = await createTestSession({
      tools: { where: (_params, { cwd }) => ({ text: `${cwd}/a.txt`, details: { cwd } }) },
    });
    await session.run(playbook(when("go", [call("where"), say("Done")]))).finally(session.dispose);
    await expect(session.events.toolResultsFor("where")[0]).toMatchToolSnapshot("../fixtures/tool.json");
    await expect(session).toMatchSessionSnapshot("../fixtures/session.json");
  },
);

it("fails on a stale snapshot, which --update rewrites", async () => {
  const { cwd, dispose } = await createTestSession();
  onTestFinished(dispose);
  const result = { kind: "toolResult", text: "new", cwd };
  writeFileSync(join(cwd, "result.json"), "old");
  writeFileSync(
    join(cwd, "stale.test.js"),
    `import ${JSON.stringify(join(import.meta.dirname, "vitest.ts"))};
     it("is stale", () => expect(${JSON.stringify(result)}).toMatchToolSnapshot("result.json"));`,
  );
  const cli = join(createRequire(import.meta.url).resolve("vitest/package.json"), "../vitest.mjs");
  const vitest = (...flags) =>
    spawnSync(process.execPath, [cli, "run", "--globals", ...flags], { cwd, encoding: "utf8" });
  expect(vitest()).toMatchObject({ status: 1, stderr: expect.stringContaining("mismatched") });
  expect(vitest("--update").status).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, "result.json"), "utf8"))).toEqual({
    kind: "toolResult",
    text: "new",
  });
});

it("says what it needs when a tool has no result", () => {
  expect(() => expect(undefined).toMatchToolSnapshot("none.json")).toThrow("toolResultsFor");
});

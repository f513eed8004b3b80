import { once } from "node:events";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it, onTestFinished } from "vitest";
import { createClient } from "../client";
import { openShop, SHOP, tempDir } from "../testing/shop";

const SERVER = `
  import { startGitHubSim } from ${JSON.stringify(new URL("../index.ts", import.meta.url).href)};
  const sim = await startGitHubSim({ dir: process.argv[1], ci: () => [{ name: "test", delayMs: 600_000 }] });
  sim.createRepo({ name: "${SHOP}", files: { a: "kept" } });
  console.log(JSON.stringify({ url: sim.url, token: sim.token, app: sim.app() }));`;

it("keeps every answered write through SIGKILL, and resumes CI", async () => {
  const dir = tempDir();
  const server = execa(process.execPath, ["--import=tsx", "--input-type=module", "-e", SERVER, dir], {
    reject: false,
  });
  onTestFinished(() => void server.kill("SIGKILL"));
  const { url, token, app } = JSON.parse(String(await once(server.stdout, "data")));
  await createClient(url, token).rest("POST", `/repos/${SHOP}/issues`, { title: "Before" });
  server.kill("SIGKILL");
  await server;
  appendFileSync(join(dir, "journal.jsonl"), '[["issue/cut short');

  const { sim, call, get, clone } = await openShop({ dir, ci: () => [{ name: "test" }] });
  await sim.idle();
  await call("POST /issues", { title: "After" });
  expect([sim.token, sim.app()]).toEqual([token, app]);
  expect(await get("/issues")).toMatchObject([
    { number: 2, title: "After" },
    { number: 1, title: "Before" },
  ]);
  expect((await get("/commits/main/check-runs?filter=all")).check_runs).toMatchObject([
    { conclusion: "success" },
  ]);
  expect(await (await clone())("show", "HEAD:a")).toBe("kept");
});

it("names a damaged journal", async () => {
  const dir = tempDir();
  writeFileSync(join(dir, "journal.jsonl"), "not json\n");
  await expect(openShop({ dir })).rejects.toThrow("damaged at line 1");
});

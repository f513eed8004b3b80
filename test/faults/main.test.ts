import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { bundle } from "./bundle";
import { FAULTS } from "./world/faults";
import { MILESTONES } from "./world/milestones";

const main = fileURLToPath(new URL("main.ts", import.meta.url));

function sim(...args) {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      ["--import", "tsx", main, ...args],
      { maxBuffer: 2 ** 28 },
      (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr, last: stdout.trimEnd().split("\n").at(-1) }),
    ),
  );
}

const traceIn = (stdout) => stdout.split("\n").filter((line) => /^ *\d+\.\d{3} {2}/.test(line));

describe("npm run sim", () => {
  // A few milestones are rare. A change to the engine gives seeds other worlds, and may take another range.
  it(
    "passes 300 seeds, in which every fault strikes and every milestone is reached",
    { timeout: 900_000 },
    async () => {
      const { code, stdout, last } = await sim("--from", "851", "--seeds", "300");
      expect(last, stdout.slice(-5000)).toBe("300 passed, 0 failed");
      expect(code).toBe(0);
      for (const name of [...FAULTS, ...MILESTONES]) expect(stdout).toMatch(new RegExp(` ${name} \\d+`));
    },
  );

  // Each search starts at a seed that has caught the bug, to save time, and goes on if that world has changed.
  it.each([
    ["skip-verification", "verification|edit", 7],
    ["ignore-plan-hash", "approval", 29],
    ["drop-marker", "liveness|doubled", 4],
    ["ignore-fence", "fence", 21],
    ["overwrite-body", "edit", 13],
    ["forget-rewrite", "one-tree", 60],
    ["ask-once", "no-means-no", 13],
    ["hide-errors", "nothing-is-silent", 12],
    ["trust-first-check", "only-what-was-seen", 32],
    ["keep-agent", "no-item-stops-another", 93],
    ["ignore-capabilities", "capability", 10],
    ["prove-after-no", "no-means-no", 32],
    ["forget-merge", "nothing-is-silent", 36],
    ["trust-adopted", "approval", 46],
  ])("catches the planted bug %s", { timeout: 900_000 }, async (bug, invariant, from) => {
    const { code, stdout, last } = await sim(
      "--plant",
      bug,
      "--from",
      String(from),
      "--seeds",
      "1000",
      "--bail",
    );
    expect(stdout).toMatch(new RegExp(`Seed \\d+ failed \\((${invariant})\\)`));
    expect(traceIn(stdout).length).toBeGreaterThan(10);
    expect([code, last]).toEqual([1, expect.stringMatching(/^\d+ passed, 1 failed$/)]);
  });

  it("replays a seed exactly, alone or after others, in a thread or not", async () => {
    const among = traceIn((await sim("--from", "1", "--seeds", "8", "--trace")).stdout);
    const alone = traceIn((await sim("--from", "8", "--seeds", "1", "--trace", "--jobs", "2")).stdout);
    expect(alone.length).toBeGreaterThan(50);
    expect(among.slice(-alone.length)).toEqual(alone);
  });

  it("refuses a count that is no number", async () => {
    expect(await sim("--seeds", "many")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--seeds takes a whole number"),
    });
  });

  it("refuses to plant a bug whose text has left the source", async () => {
    const bug = { file: "domain/src/item/gate.ts", text: "no such text", replacement: "" };
    await expect(bundle("unwritten.cjs", bug)).rejects.toThrow(/holds it 0 times/);
  });
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { Command } from "commander";
import { afterAll, expect, it, vi } from "vitest";
import { registerFileCommands } from "./index";

const folder = mkdtempSync(join(tmpdir(), "checkweigh-files-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function run(...args) {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  const written = (spy) => spy.mock.calls.map(([text]) => text).join("");
  const program = new Command();
  registerFileCommands(program);
  try {
    await program.parseAsync(args, { from: "user" });
    return { code: process.exitCode, out: written(stdout), error: written(stderr) };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

const BODY = "## Todo\n- [x] Café\n";

it.each([
  ["UTF-8", BODY],
  ["UTF-8 with a BOM", `\uFEFF${BODY}`],
  ["UTF-16LE", Buffer.from(`\uFEFF${BODY}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${BODY}`, "utf16le").swap16()],
])("body reads %s", async (_, content) => {
  const { code, out } = await run("body", file("body.md", content), "--json");
  expect([code, JSON.parse(out).todoStats.completed]).toEqual([0, 1]);
});

it("config reads standard input, and its own output", async () => {
  vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from("risk: { merge: low }")]));
  const first = await run("config", "-");
  expect(JSON.parse(first.out).risk.merge).toBe("low");
  expect(await run("config", file("again.yml", first.out))).toEqual(first);
});

it("verify exits with 0 on a match and 1 on a mismatch", async () => {
  const expected = file(
    "expected.json",
    '{"outcomes": [{"issue": {"iteration": 2, "body": {"todoStats": null}}}]}',
  );
  expect((await run("verify", expected, file("a.json", '{"issue": {"iteration": 3}}'))).code).toBe(0);
  const { code, out } = await run("verify", expected, file("a.json", '{"issue": {"iteration": 1}}'));
  expect([code, JSON.parse(out).bestMatch.diffs]).toEqual([
    1,
    [{ path: "issue.iteration", expected: 2, actual: 1, comparison: "gte" }],
  ]);
});

it.each([
  ["config", 'line 2: Unknown key "test"', "\ntest: a"],
  ["config", "line 2: This is not UTF-8", Buffer.from("\ntests: café\n", "latin1")],
  ["body", "line 1: The body is too complex", ">".repeat(1000)],
  ["body", "larger than the limit", "a".repeat(300_000)],
  ["verify", "line 1: It is empty", ""],
  ["verify", "line 2: Not valid JSON", '{"outcomes":\n[,]}'],
  ["verify", 'line 2: The key "outcomes" is set twice', '{"outcomes": [],\n"outcomes": []}'],
  ["verify", "line 1: outcomes: expected array, but it is missing", '{"issue": {}}'],
  [
    "verify",
    "line 3: outcomes[0].issue.labels: expected array",
    '{"outcomes": [\n{"issue": {\n"labels": 1}}]}',
  ],
  ["verify", "nested more than 64 deep", "[".repeat(100_000)],
])("%s says: %s", async (command, message, content) => {
  const path = file("bad", content);
  const { code, out, error } = await run(command, path, ...(command === "verify" ? [path] : []));
  expect([code, out]).toEqual([2, ""]);
  expect(error.split("\n")).toEqual([expect.stringContaining(message), ""]);
  expect(error).toContain(path);
});

it("names a missing file", async () => {
  const path = join(folder, "missing.md");
  expect(await run("body", path)).toEqual({ code: 2, out: "", error: `${path}: There is no such file.\n` });
});

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, it } from "vitest";

/** A line of an import may hold 128 MiB before it is refused, and the collector needs room beside that. */
const HEAP_MB = 256;
/** The heap's cap does not cover buffers. */
const RESIDENT_MB = 512;

const root = realpathSync(mkdtempSync(join(tmpdir(), "checkweigh-limits-")));
const trials = join(root, "trials.mjs");

beforeAll(() =>
  build({
    entryPoints: [join(import.meta.dirname, "trials.js")],
    outfile: trials,
    bundle: true,
    platform: "node",
    format: "esm",
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  }),
);
afterAll(() => rmSync(root, { recursive: true, force: true }));

const says = (text) => expect.stringContaining(text);
const between = (least, most) => expect.toSatisfy((size) => size >= least && size <= most);

it.each([
  ["webhook", { status: 413, message: says("over 25 MB") }],
  ["dashboardRequest", { status: 413, message: says("over 1 MB") }],
  ["apiRequest", { threw: says("over 1 MiB") }],
  ["importLine", { threw: says("Line 1 is over 128 MiB") }],
  ["policySize", { ok: false, error: { message: says("larger than 64 KB") } }],
  ["policyAliases", { ok: false, error: { message: says("over 100 aliases") } }],
  ["policyDepth", { ok: false, error: { message: says("nested too deeply") } }],
  ["bodySize", { threw: says("longer than Checkweigh reads") }],
  ["bodyDepth", { threw: says("nested too deeply") }],
  ["patch", { threw: says("20 MB for a patch") }],
  ["file", { threw: says("big.bin is over the limit of 100 MB") }],
  ["addedLines", { threw: says("over 1,000,000 lines") }],
  ["transcript", { status: "finished", kept: between(1, 4_010_000), last: says("reached its size limit") }],
  ["result", { status: "failed", message: says("The result in $CHECKWEIGH_RESULT is") }],
  ["scriptOutput", { passed: true, length: 8000, end: "The end." }],
  [
    "ciLog",
    { read: 1024 * 1024, part: expect.stringMatching(/^[^]{7000,7974}Error: the total is wrong\.$/) },
  ],
  ["phases", { error: expect.stringMatching(/phases: .*20/) }],
  ["subIssues", { error: expect.stringMatching(/issues: .*20/) }],
  ["trainMembers", { facts: [{ members: expect.toSatisfy(({ length }) => length === 50) }] }],
  ["answer", { refused: "invalid", message: says("over 20000 characters") }],
])("%s: far past its limit, it is refused or cut within the memory cap", async (name, expected) => {
  const folder = mkdtempSync(join(root, `${name}-`));
  await promisify(execFile)(process.execPath, [`--max-old-space-size=${HEAP_MB}`, trials, name, folder]);
  const { outcome, peakMb } = JSON.parse(readFileSync(join(folder, "outcome.json"), "utf8"));
  expect(outcome).toMatchObject(expected);
  expect(peakMb).toBeLessThan(RESIDENT_MB);
});

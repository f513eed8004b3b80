import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { postgresAccount } from "../../packages/supervisor/src/postgres/account";
import { assemble } from "../../scripts/assemble.js";
import { eventually } from "./project/issues";
import { checkout, freshMachine, launch, succeed } from "./shipping/programs";
import type { Json } from "./stack";

const fromGit = process.env.INSTALL_FROM === "git";
let folder: string, project: string;

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  test.setTimeout(30 * 60_000);
  folder = mkdtempSync(join(tmpdir(), "checkweigh-package-"));
  chmodSync(folder, 0o755);
  project = join(folder, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  const source = fromGit ? `git+${pathToFileURL(checkout)}` : await pack();
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline"];
  await succeed(["npm", "install", ...quiet, source], { cwd: project });
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));

/** `npm test` has built the checkout, so of the `prepack` script only the gathering is left to do. */
async function pack(): Promise<string> {
  assemble();
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder], {
    cwd: checkout,
  });
  return join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? "");
}

test("the installed package proves an issue and takes it to a merge, for a user who is not root", async () => {
  const home = join(folder, "home");
  const account = postgresAccount();
  mkdirSync(home);
  if (account) chownSync(home, account.uid, account.gid);
  const user = { cwd: home, env: freshMachine(home), ...account };
  const bin = join(project, "node_modules/.bin/checkweigh");
  const cli = async (...args: string[]) => JSON.parse(await succeed([bin, ...args, "--json"], user));

  const demo = launch([bin, "demo", "--json", "--port", "0", "--agents", "1"], user);
  try {
    await eventually(() => demo.output.stdout.endsWith("\n") || demo.output.code !== null).toBe(true);
    expect(demo.output.code, demo.output.stderr).toBeNull();
    const ready = JSON.parse(demo.output.stdout);
    const read = async (url: string, token: string): Promise<Json> =>
      (await fetch(url, { headers: { authorization: `Bearer ${token}` } })).json();
    const api = (path: string) => read(`${ready.dashboardUrl}/api/v1${path}`, ready.apiToken);

    const page = await (await fetch(ready.dashboardUrl)).text();
    const script = /\/_next\/static\/[^"]+\.js/.exec(page)?.[0];
    expect((await fetch(ready.dashboardUrl + script)).status).toBe(200);

    const isMerge = ({ kind, risk }: Json) => kind === "approval" && risk === "high";
    await eventually(async () => (await api("/inbox")).entries.some(isMerge), 240_000).toBe(true);
    const { id, issue } = (await cli("inbox")).find(isMerge);
    // Mutants take the parser, which is a program of its own with native code.
    await eventually(() => api(`/items/${ready.repo}/${issue}/proof`), 120_000).toMatchObject({
      proof: { status: "reported", report: { unreachedLines: 0 } },
    });
    await cli("approve", id);
    await eventually(() => api(`/items/${ready.repo}/${issue}`)).toMatchObject({ outcome: "merged" });
    const pulls = await read(`${ready.githubUrl}/repos/${ready.repo}/pulls?state=closed`, ready.githubToken);
    expect(pulls.filter(({ head }: Json) => head.ref.endsWith(`/${issue}`))).toMatchObject([
      { merged_at: expect.any(String) },
    ]);
  } finally {
    await demo.stop();
  }
});

test("the playbook kit is importable, with its types, and needs neither of its optional peers", async () => {
  const script = `
    import { existsSync } from "node:fs";
    const kit = await import("checkweigh/playbook");
    const files = ["playbook", "playbook/vitest"].map((name) => import.meta.resolve("checkweigh/" + name));
    const withTypes = files.flatMap((file) => [file, file.replace(/js$/, "d.ts")]);
    console.log(JSON.stringify([Object.keys(kit), withTypes.map((file) => existsSync(new URL(file)))]));`;
  const printed = await succeed([process.execPath, "--input-type=module", "-e", script], { cwd: project });
  const names = Object.keys(await import("../../packages/playbook/src/index"));
  expect(JSON.parse(printed)).toEqual([expect.arrayContaining(names), [true, true, true, true]]);
  expect(readdirSync(join(project, "node_modules"))).not.toContain("vitest");
});

import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { mkdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { inClone, sh } from "./world/clone";
import { recordingServer } from "./world/recording-server";
import { promptsOf } from "./world/reviewing";
import { createWorld, REPO, type World, type WorldOptions } from "./world/world";

const ATTRIBUTES = { ".gitattributes": "*.wav filter=lfs diff=lfs merge=lfs -text\n" };
const BRANCH = "agent001/1";

/** A repository with `old.wav`, whose agent runs one of these scripts in each run. */
async function withSounds(scripts: string[], options: WorldOptions = {}): Promise<World> {
  const world = await createWorld({
    files: ATTRIBUTES,
    async agent({ role, count, place }) {
      if (role === "implement") await sh(place.path, scripts[count - 1] ?? "true");
      return role === "implement" ? { finished: count >= scripts.length } : undefined;
    },
    ...options,
    rules: undefined,
  });
  await inClone(world, "printf old > old.wav; git add .; git commit -qm 'Add a sound'; git push -q");
  if (options.rules) world.sim.setRules(REPO, options.rules);
  return world;
}

const onBranch = (world: World, script: string) => inClone(world, `git checkout -q ${BRANCH}\n${script}`);

it("shows an LFS file's contents, and pushes new and changed ones as pointers with their objects", async () => {
  const world = await withSounds(
    [
      `test -z "$(git status --porcelain)"
       cp old.wav copy.txt; printf er >> old.wav; printf new > 'new sound.wav'
       printf staged > staged.wav; touch -d 2020-01-01 staged.wav; git add staged.wav; git commit -qm Staged
       git lfs track '*.psd'; head -c 25000000 /dev/urandom > large.psd`,
    ],
    { policy: { tests: ["grep -q ^old old.wav", "! grep -qs sha256 staged.wav"] } },
  );
  const issue = await world.file();
  await world.settle();

  expect(await world.state(issue)).toMatchObject({ stage: "landed", failures: 0 });
  for (const path of ["old.wav", "new sound.wav", "staged.wav", "large.psd"])
    expect(world.sim.readFile(REPO, path, BRANCH)).toMatch(/^version .*\noid sha256:/);
  const read = "git status --porcelain; cat copy.txt old.wav 'new sound.wav' staged.wav; wc -c < large.psd";
  expect(await onBranch(world, read)).toMatch(/^oldoldernewstaged *25000000$/);
});

it("hands an agent's unpushed LFS file to the person who pops the issue", async () => {
  const world = await withSounds(["printf new > new.wav"], {
    policy: { tests: ["test ! -e new.wav"], limits: { failures: 1 } },
  });
  const issue = await world.file();
  await world.settle();
  const admin = { kind: "person", name: "maintainer", role: "admin" } as const;
  const { edits } = await world.operations.pop(admin, REPO, issue);
  await world.settle();
  expect(Buffer.from(edits.patch, "base64").toString()).toMatch(/^diff --git a\/new\.wav/);

  const module = fileURLToPath(new URL("../../apps/cli/src/client/lane/edits.ts", import.meta.url));
  const code = `require("${module}").takeEdits(${JSON.stringify(edits)}, "main", 1)`;
  const node = `'${process.execPath}' --require '${createRequire(import.meta.url).resolve("tsx/cjs")}'`;
  expect(await inClone(world, `${node} -e '${code}'; git status --porcelain; cat new.wav`)).toBe(
    "A  new.wav\nnew",
  );
});

it("pushes no pointer until its object is up, which another worker can do, through GitHub's API too", async () => {
  const world = await withSounds(["printf new > new.wav"], { rules: { signedCommits: true } });
  const refusal = world.sim.inject({
    path: "/**/info/lfs/objects/*",
    method: "PUT",
    effect: { status: 507, message: "Over quota" },
    times: 1000,
  });
  const issue = await world.file();
  await world.settle();
  expect(world.sim.readFile(REPO, "new.wav", BRANCH)).toBeNull();
  expect(await world.inbox()).toMatchObject([{ issue, summary: expect.stringContaining("Over quota") }]);

  refusal.remove();
  world.restart();
  await world.answer(issue, "retry");
  expect(promptsOf(world, 1)).toHaveLength(1);
  expect(await onBranch(world, "cat new.wav")).toBe("new");
});

it("leaves out a pointer to nothing and tells the agent, but takes one outside the filter for text", async () => {
  const pointer = `printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:${"a".repeat(64)}\\nsize 3\\n'`;
  const world = await withSounds([`${pointer} | tee fixture.txt > ghost.wav`]);
  await world.file();
  await world.settle();

  expect(promptsOf(world, 1)[1]).toMatch(/exist nowhere, so they were left out:\n- ghost.wav\n/);
  expect(await onBranch(world, "git ls-files")).toBe(".gitattributes\nREADME.md\nfixture.txt\nold.wav");
});

it("finds a secret in a new LFS file", async () => {
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs1",
    format: "pem",
  });
  const world = await withSounds(["echo plum-otter-lantern > a.wav", `echo '${key}' > b.wav`], {
    policy: { setup: ["true"] },
  });
  await world.store.setSecret(REPO, "TOKEN", "plum-otter-lantern");
  const issue = await world.file();
  await world.settle();

  const { runs } = await world.state(issue);
  expect(runs[1].report?.failure?.message).toContain("held the secret TOKEN");
  expect(JSON.stringify(await world.steps(issue))).toMatch(/secret[^"]*b\.wav|b\.wav[^"]*secret/);
  expect(world.sim.readFile(REPO, "b.wav", BRANCH)).toBeNull();
});

it("stops without git-lfs, and says so", async () => {
  const world = await withSounds(["printf new > new.wav"]);
  const [path, bin] = [process.env.PATH, join(world.dir, "bin")];
  mkdirSync(bin);
  for (const program of ["git", "sh"])
    symlinkSync(execFileSync("which", [program], { encoding: "utf8" }).trim(), join(bin, program));
  onTestFinished(() => void (process.env.PATH = path));
  process.env.PATH = bin;
  await world.file();
  await world.settle();
  expect(await world.inbox()).toMatchObject([
    { kind: "stuck", summary: expect.stringContaining("git-lfs is not installed") },
  ]);
  expect(world.turns).toEqual([]);

  process.env.PATH = path;
  await world.answer(null, "retry");
  expect(await onBranch(world, "cat new.wav")).toBe("new");
});

it("uploads to the default branch's server, whatever the agent writes in .lfsconfig", async () => {
  const other = await recordingServer();
  const world = await withSounds([`git config -f .lfsconfig lfs.url ${other.url}; printf new > new.wav`], {
    policy: { tests: ["grep -qx old old.wav"] },
  });
  const issue = await world.file();
  await world.settle();
  await world.answer(issue, "approve", "The push changes .lfsconfig, which is Critical.");

  const read = `git checkout -q origin/${BRANCH} -- new.wav; cat new.wav`;
  expect([await inClone(world, read), other.requests]).toEqual(["new", []]);
});

it("sends no credential to another LFS host or across a redirect, and says why a file is a pointer", async () => {
  const other = await recordingServer();
  const world = await withSounds(["true"], { policy: { tests: ["grep -qx old old.wav"] } });
  const batch = { path: "/**/objects/batch", effect: { status: 307, headers: { location: other.url } } };
  world.sim.inject({ ...batch, times: 1000 });
  await world.file();
  await world.settle();
  expect(other.requests).toEqual([]);
  expect((await world.inbox())[0].summary).toMatch(/could not fetch old.wav.*307, a redirect/s);

  world.sim.commit(REPO, { files: { ".lfsconfig": `[lfs]\nurl = ${other.url}/acme/shop.git/info/lfs\n` } });
  await world.settle();
  expect(other.requests).toEqual([
    { path: "/acme/shop.git/info/lfs/objects/batch", authorization: undefined },
  ]);
  expect((await world.inbox())[0].summary).toMatch(/could not fetch old.wav.*404/s);

  world.sim.clearFaults();
  world.sim.commit(REPO, { files: { ".lfsconfig": null } });
  await world.settle();
  expect(world.turns).not.toEqual([]);
});

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { inClone, sh } from "./world/clone";
import { recordingServer } from "./world/recording-server";
import { promptsOf } from "./world/reviewing";
import { createWorld, REPO, type World, type WorldOptions } from "./world/world";

const BRANCH = "agent001/1";
const LISTED = { CHECKWEIGH_LINKED_REPOS: "acme/lib,acme/Deep" };

/** The agent runs one of these scripts in each run, and what they print is kept. */
async function withAgent(scripts: string[], options: WorldOptions) {
  const said: string[] = [];
  const world = await createWorld({
    async agent({ role, count, place }) {
      if (role !== "implement") return undefined;
      said.push(await sh(place.path, scripts[count - 1] ?? "true"));
      return { finished: count >= scripts.length };
    },
    ...options,
  });
  return { world, said };
}

function addSubmodule(
  world: World,
  repo: string,
  path: string,
  url: string,
  commit: string,
): Promise<string> {
  const script = `git config -f .gitmodules submodule.${path}.path ${path}
    git config -f .gitmodules submodule.${path}.url ${url}
    git add .gitmodules; git update-index --add --cacheinfo 160000,${commit},${path}
    git commit -qm 'Add a submodule'; git push -q; git rev-parse HEAD`;
  return inClone(world, script, repo);
}

/** `vendor/lib` is pinned at its version 1, and holds `deep`, which has an LFS file. */
async function addLibrary(world: World): Promise<{ first: string; second: string }> {
  world.sim.createRepo({ name: "acme/deep", files: { ".gitattributes": "*.wav filter=lfs\n" } });
  const sound = "printf deep > a.wav; git add .; git commit -qm Sound; git push -q; git rev-parse HEAD";
  world.sim.createRepo({ name: "acme/lib", files: { version: "1\n" } });
  const deep = await inClone(world, sound, "acme/deep");
  const first = await addSubmodule(world, "acme/lib", "deep", "git@127.0.0.1:acme/deep.git", deep);
  await addSubmodule(world, REPO, "vendor/lib", "../lib", first);
  return { first, second: world.sim.commit("acme/lib", { files: { version: "2\n" } }) };
}

const pinned = (world: World, path: string) => inClone(world, `git rev-parse origin/${BRANCH}:${path}`);

it("checks out nested submodules in every run, and pushes a move to another commit of the upstream", async () => {
  const status = "git submodule status --recursive; git status --porcelain; cat vendor/lib/deep/a.wav";
  const { world, said } = await withAgent(
    [
      `${status}; echo 1 > work; ! grep -rqi -e x-access-token -e authorization .git`,
      "git submodule -q sync; git submodule -q update --remote",
      "cat vendor/lib/version",
    ],
    {
      env: LISTED,
      policy: {
        setup: ["git submodule update --init --recursive"],
        tests: ["grep -qx deep vendor/lib/deep/a.wav"],
      },
    },
  );
  const { first, second } = await addLibrary(world);
  const issue = await world.file();
  await world.settle();

  expect(await world.state(issue)).toMatchObject({ stage: "landed", failures: 0 });
  expect(said[0]).toMatch(
    new RegExp(`^${first} vendor/lib \\(.+\\)\\n \\w+ vendor/lib/deep \\(heads/main\\)\\ndeep$`),
  );
  expect([said[2], await pinned(world, "vendor/lib")]).toEqual(["2", second]);
});

it("tells the agent of edits and commits in a submodule, and pushes neither", async () => {
  const { world } = await withAgent(
    [
      "echo 1 > work; echo 3 > vendor/lib/version; echo new > vendor/lib/deep/new.txt",
      "cd vendor/lib; echo 3 > version; git commit -qam Three",
      "cd vendor/lib; git commit -q --allow-empty -m Tagged; git tag v3",
      "true",
    ],
    { env: LISTED, policy: { limits: { failures: 5 } } },
  );
  const { first } = await addLibrary(world);
  const issue = await world.file();
  await world.settle();

  const prompts = promptsOf(world, 1);
  expect(prompts[1]).toMatch(/inside a submodule.*\n- vendor\/lib\/version\n- vendor\/lib\/deep\/new.txt\n/);
  for (const prompt of prompts.slice(2, 4)) expect(prompt).toMatch(/the move was left out:\n- vendor\/lib\n/);
  expect([(await world.state(issue)).stage, await pinned(world, "vendor/lib")]).toEqual(["landed", first]);
});

it("leaves a local path to set-up, which works in every run, and holds back a commit that only the workspace has", async () => {
  const { world, said } = await withAgent(
    ["cd lib; git commit -q --allow-empty -m Mine", "git -C lib checkout -q origin/main", "cat lib/version"],
    {
      policy: {
        setup: ["git -c protocol.file.allow=always submodule update --init"],
        tests: ["test -f lib/version"],
      },
    },
  );
  const upstream = join(world.dir, "upstream");
  mkdirSync(upstream);
  const commit = (version: number) =>
    sh(
      upstream,
      `git init -qb main; echo ${version} > version; git add .; git commit -qm Next; git rev-parse HEAD`,
    );
  await addSubmodule(world, REPO, "lib", upstream, await commit(1));
  const second = await commit(2);
  await world.file();
  await world.settle();

  expect(promptsOf(world, 1)[1]).toMatch(/the move was left out:\n- lib\n/);
  expect([said[2], await pinned(world, "lib")]).toEqual(["2", second]);
});

it("sends its credential to no other host and no unlisted repository, and says why a submodule is empty", async () => {
  const other = await recordingServer();
  const { world } = await withAgent([], { policy: { tests: ["test -f vendor/lib/version"] } });
  const { first } = await addLibrary(world);
  await addSubmodule(world, REPO, "far", `${other.url}/acme/shop.git`, first);
  const asked: string[] = [];
  world.sim.onExchange(({ path }) => void asked.push(path));
  await world.file();
  await world.settle();

  const [{ summary }] = await world.inbox();
  expect(summary).toMatch(/submodule far was not fetched.*not found/s);
  expect(summary).toMatch(/submodule vendor\/lib was not fetched.*list it in CHECKWEIGH_LINKED_REPOS/s);
  expect(asked.filter((path) => path.includes("acme/lib"))).toEqual([]);
  expect(new Set(other.requests.map(({ authorization }) => authorization))).toEqual(new Set([undefined]));
});

it("fetches from no address that an agent wrote", async () => {
  const other = await recordingServer();
  const rewrite = `git config -f .gitmodules submodule.vendor/lib.url ${other.url}/changed
    git config -f .gitmodules submodule.extra.path extra; git config -f .gitmodules submodule.extra.url ${other.url}/new
    mkdir extra; git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),extra"`;
  const { world } = await withAgent([rewrite], {
    env: LISTED,
    policy: { tests: ["cat vendor/lib/version"] },
  });
  await addLibrary(world);
  const issue = await world.file();
  await world.settle();

  const { runs } = await world.state(issue);
  expect(runs[1].report).toMatchObject({ outcome: "changed", tests: [{ passed: true, output: "1\n" }] });
  expect(other.requests).toEqual([]);
});

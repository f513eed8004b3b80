import { issueId } from "@checkweigh/domain";
import { createSetup } from "@checkweigh/engine";
import { connectForge } from "@checkweigh/forges";
import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const admin = { kind: "person", name: "maintainer", role: "admin" } as const;
const NEEDS_TOKEN = { setup: ['test -n "$TOKEN"'] };

it.each([
  ["a repository that its set-up paused", NEEDS_TOKEN, /is paused/],
  ["an issue whose set-up kept failing", { ...NEEDS_TOKEN, baseline: false }, /failed in a row/],
])(
  "saving the missing secret resumes %s, but not an issue that a person stopped",
  async (_, policy, summary) => {
    const world = await createWorld({ policy });
    const [issue, stopped] = [await world.file(), await world.file()];
    await world.settle();
    await world.operations.answer(admin, { id: issueId(REPO, stopped), verb: "stop" });
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ summary: expect.stringMatching(summary) }]);

    await world.operations.setSecret(admin, REPO, "TOKEN", "plum-otter-lantern");
    await world.settle();
    expect((await world.state(issue)).stage).toBe("landed");
    expect((await world.state(stopped)).parked).not.toBeNull();
  },
);

it("saving a token tries again the writes that the old one was refused, and leaves an operator's pause", async () => {
  const world = await createWorld({ auth: "token" });
  const issue = await world.file();
  world.sim.inject({
    method: "POST",
    path: `/repos/${REPO}/pulls`,
    effect: { status: 403 },
    times: Infinity,
  });
  await world.settle();
  expect(await world.inbox()).toMatchObject([{ kind: "stuck", summary: expect.stringContaining("refused") }]);
  world.sim.clearFaults();
  await world.operations.order(admin, { do: "pause", repo: REPO });

  const { DATABASE_URL, CHECKWEIGH_URL, CHECKWEIGH_SECRET } = world.engine.settings;
  const places = { TEMPORAL_ADDRESS: "unused", CHECKWEIGH_DATA: world.dir, GITHUB_API_URL: world.sim.apiUrl };
  const { live, setup: forge } = connectForge(
    { DATABASE_URL, CHECKWEIGH_URL, CHECKWEIGH_SECRET, ...places },
    world.store,
  );
  const setup = createSetup({ engine: world.engine, live, forge });
  await setup.useToken(admin, world.sim.token);
  await world.settle();
  expect(await world.pulls()).toEqual([]);

  await world.operations.order(admin, { do: "resume", repo: REPO });
  await world.settle();
  expect((await world.state(issue)).stage).toBe("landed");
});

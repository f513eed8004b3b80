import { expect, it } from "vitest";
import { createShop, land, LOOSELY_TESTED, proofRunOf, TESTED, UNTESTED, writing } from "./world/proving";
import { promptsOf, pullOf, waitOf } from "./world/reviewing";
import { statusesOn } from "./world/talking";

it("offers the merge at once, and puts the proof beside that same approval", async () => {
  const world = await createShop({ agent: writing(LOOSELY_TESTED) });
  const issue = await land(world);
  const { number } = await pullOf(world, issue);
  const [offered] = await world.inbox();
  const before = await world.state(issue);
  expect(offered.summary).toBe(`Merge #${number} into main`);
  expect((await statusesOn(world, number))[0].body).toContain("Its proof is under way.");

  await world.prove();
  const { report, attempt } = await proofRunOf(world, issue);
  expect(report).toMatchObject({ verdict: "proven", untestedLines: 1 });
  expect(await world.inbox()).toEqual([offered]);
  expect(await world.state(issue)).toMatchObject({ step: before.step, runs: before.runs, agent: null });
  expect((await statusesOn(world, number)).map(({ body }) => body)).toEqual([
    expect.stringMatching(/What Checkweigh measured[^]*Proven: [^]*price\.js:2: untested/),
  ]);
  expect(await world.store.transcript(attempt.id, 0)).toContainEqual(
    expect.objectContaining({ text: "Trying the head." }),
  );
  await world.answer(issue, "approve");
  expect((await world.state(issue)).outcome).toBe("merged");
});

it("sends an unproven change back with its findings, and a rule merges it once it is proven", async () => {
  const world = await createShop({
    agent: writing(UNTESTED, TESTED),
    policy: {
      proof: { require: true },
      risk: { rules: [{ merge: "low", when: { proven: true, maxUntestedLines: 0 } }] },
    },
  });
  const issue = await land(world);
  expect(await waitOf(world, issue)).toMatchObject({ reason: "proof", patienceMs: expect.any(Number) });
  expect(await world.inbox()).toEqual([]);

  await world.prove();
  expect(promptsOf(world, issue)[1]).toMatch(/verdict is unproven[^]*price\.js:2: untested/);
  await world.prove();
  expect((await world.state(issue)).outcome).toBe("merged");
  const merge = (await world.steps(issue)).find(({ plan }) => plan.transition === "merge");
  expect(merge.plan.reasons[0].message).toContain("it is proven, and at most 0 changed lines are untested");
  expect(await world.comments(issue + 1)).toEqual([
    expect.stringContaining("Proven: the tests fail without this change"),
  ]);
  expect((await world.trail(issue)).at(-1)).toBe("finish: verified");
});

import { issueId, proofStream } from "@checkweigh/domain";
import { setShadow } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import {
  createShop,
  land,
  LOOSELY_TESTED,
  proofRunOf,
  sayAlive,
  SHOP,
  TESTED,
  trappedRunners,
  UNTESTED,
  writing,
} from "./world/proving";
import { pastSecondOf, promptsOf, pullOf, pushTo, waitOf } from "./world/reviewing";
import { approvalOn, openPullAs, refusalsOn, statusesOn, tell } from "./world/talking";
import { REPO } from "./world/world";

const admin = { kind: "person", name: "maintainer", role: "admin" };
const ifProven = (when = {}) => ({ rules: [{ merge: "low", when: { proven: true, ...when } }] });
const outcomeOf = async (world, issue) => (await world.state(issue)).outcome;
const proofEvents = async (world, issue) =>
  (await world.store.history(issueId(REPO, issue)))
    .map(({ event }) => event.type)
    .filter((type) => type.startsWith("proof."));

/** An issue whose proof has begun, and goes on until it is stopped. */
async function midProof(policy = {}) {
  const { trap, ...options } = trappedRunners(writing(TESTED));
  const world = await createShop({ ...options, policy });
  const issue = await land(world);
  await world.prover.look();
  await expect.poll(() => trap.hanging, { timeout: 30_000 }).toBe(1);
  return { world, issue, trap };
}

describe("a proof that no policy names", () => {
  it("keeps no automatic merge waiting, and is called off by it", async () => {
    const world = await createShop({ policy: { risk: { merge: "low" } } });
    const issue = await land(world);
    await world.prove();
    expect(await outcomeOf(world, issue)).toBe("merged");
    expect(await proofRunOf(world, issue)).toMatchObject({ status: "calledOff", attempt: null });
  });

  it.each([{ proof: false }, { tests: [] }])("is not asked for under %j", async (policy) => {
    const world = await createShop({ policy });
    const issue = await land(world);
    expect(await world.inbox()).toHaveLength(1);
    expect(await proofEvents(world, issue)).toEqual([]);
  });

  it("does not void an /approve that was written just before its edit of the status", async () => {
    const world = await createShop({ policy: { merge: { countGitHubApproval: true } } });
    const issue = await land(world);
    const { number } = await pullOf(world, issue);
    const approval = await approvalOn(world, number);
    await world.prover.look();
    await world.prover.idle();

    // The comment comes after the loop has read the pull request, and before it edits the status.
    const { forge } = world.engine;
    const repo = forge.repo.bind(forge);
    forge.repo = (name) => ({
      ...repo(name),
      async editComment(...args) {
        forge.repo = repo;
        await pastSecondOf();
        await world.say(number, approval);
        await pastSecondOf();
        return repo(name).editComment(...args);
      },
    });
    await world.settle();
    expect(await refusalsOn(world, number)).toEqual([]);
    expect(await outcomeOf(world, issue)).toBe("merged");
  });

  it("is told to reviewers while the pull request waits for them", async () => {
    const world = await createShop({ rules: { requiredReviews: 1 } });
    const issue = await land(world);
    const { number } = await pullOf(world, issue);
    expect(await statusesOn(world, number)).toEqual([]);
    await world.prove();
    expect((await statusesOn(world, number))[0].body).toContain("Proven: ");
  });

  it("marks its findings where the merged file has those lines", async () => {
    const lead = "// Prices.\n// In dollars.\n// For one.\n";
    const withLead = (files) => ({ ...files, "price.js": lead + files["price.js"] });
    const world = await createShop({ files: withLead(SHOP), agent: writing(withLead(LOOSELY_TESTED)) });
    const issue = await land(world);
    await world.prove();
    world.sim.commit(REPO, { files: { "price.js": `// One.\n// Two.\n${lead}${SHOP["price.js"]}` } });
    await world.answer(issue, "reject");
    await world.operations.answer(admin, { id: issueId(REPO, issue), verb: "retry" });
    await world.settle();
    expect((await proofRunOf(world, issue)).report.findings).toMatchObject([{ line: 5 }]);
    const [{ step }] = await world.inbox();
    expect(await world.operations.proofMarks(step)).toMatchObject([{ path: "price.js", line: 7 }]);
  });
});

describe("a proof in progress", () => {
  it("keeps no /fix waiting, and ends when the work goes back to an agent", async () => {
    const { world, issue, trap } = await midProof();
    await tell(world, issue, "/fix Name the threshold.");
    await world.prove();
    expect(trap.hanging).toBe(0);
    expect((await world.state(issue)).runs.filter(({ role }) => role === "implement")).toHaveLength(2);
  });

  it("ends when a person pushes, and cannot report on their commit", async () => {
    const { world, issue, trap } = await midProof({ risk: ifProven() });
    const { attempt } = await proofRunOf(world, issue);
    const head = await pushTo(world, issue, { "test/price.test.js": SHOP["test/price.test.js"] });
    await world.settle();
    trap.is = "off";
    await world.prove();
    await world.prover.look();
    const stamp = { at: world.engine.clock.now(), actor: admin };
    const late = { type: "proof.reported", id: attempt.id, report: { verdict: "proven" } };
    expect(proofStream.decide(await world.state(issue), late, stamp)).toMatchObject({ refused: "stale" });

    await world.prover.idle();
    await world.settle();
    expect(await proofRunOf(world, issue)).toMatchObject({ head, report: { verdict: "unproven" } });
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  });

  it("obeys a stop, a pause and shadow mode, and begins again after each", async () => {
    const { world, issue, trap } = await midProof();
    const answer = (verb) => world.operations.answer(admin, { id: issueId(REPO, issue), verb });
    const order = (verb) => world.operations.order(admin, { do: verb, repo: REPO });
    const shadow = (isOn) => setShadow(world.engine, admin, REPO, isOn);
    for (const [forbid, allow] of [
      [() => answer("stop"), () => answer("retry")],
      [() => order("pause"), () => order("resume")],
      [() => shadow(true), () => shadow(false)],
    ]) {
      await forbid();
      await world.prove();
      await world.prove();
      expect(trap.hanging).toBe(0);
      await allow();
      await world.settle();
      await world.prover.look();
      await expect.poll(() => trap.hanging, { timeout: 30_000 }).toBe(1);
    }
    await world.prover.stop();
    expect(await proofRunOf(world, issue)).toMatchObject({ status: "waiting", failures: [] });
  });

  it("leaves the next one waiting, and is taken over only once its worker is silent", async () => {
    const { world, issue, trap } = await midProof();
    const second = await land(world);
    await world.prover.look();
    expect((await proofRunOf(world, second)).status).toBe("waiting");

    const lost = world.prover;
    await sayAlive(world, "worker-1");
    trap.is = "off";
    world.restart();
    await world.prove();
    expect((await proofRunOf(world, second)).status).toBe("reported");
    expect((await proofRunOf(world, issue)).status).toBe("running");

    for (const ms of [61_000, 16_000]) {
      world.skip(ms);
      await world.prove();
    }
    await lost.stop();
    expect(await proofRunOf(world, issue)).toMatchObject({
      failures: ["Its worker stopped."],
      report: { verdict: "proven" },
    });
  });
});

it("gives set-up the secrets on our own work, masked, and none on an adopted pull request", async () => {
  const world = await createShop({
    policy: { setup: ["echo ${KEY:-none} > key"], tests: ["cat key; test ! -e bad"] },
    files: { ".gitignore": "key\n" },
  });
  await world.store.setSecret(REPO, "KEY", "hunter2-hunter2");
  const ours = await land(world);
  await pushTo(world, ours, { bad: "" });
  const theirs = await openPullAs(world, "alice", { files: { bad: "" } });
  await tell(world, theirs, "/lfg");
  await world.prove();
  await world.prove();
  const outputOf = async (issue) => (await proofRunOf(world, issue)).report.findings[0].message;
  expect(await outputOf(ours)).toMatch(/\n\*\*\*$/);
  expect(await outputOf(theirs)).toMatch(/\nnone$/);
  expect((await statusesOn(world, theirs))[0].body).toMatch(/Failed: (?![^]*none)/);
});

describe("a rule that names proof", () => {
  it("keeps only the merges waiting that it could match, and counts untested lines", async () => {
    const world = await createShop({
      agent: (turn) => writing(turn.issue === 1 ? LOOSELY_TESTED : { "other.js": "1;\n" })(turn),
      policy: { risk: ifProven({ onlyPaths: ["price.js", "test/**"], maxUntestedLines: 0 }) },
    });
    const [covered, other] = [await land(world), await land(world)];
    expect(await world.inbox()).toMatchObject([{ issue: other }]);
    await world.prove();
    expect(await proofRunOf(world, covered)).toMatchObject({ report: { verdict: "proven" } });
    expect(await world.inbox()).toMatchObject([{ issue: other }, { issue: covered, risk: "high" }]);
  });

  it("takes no report that was made under other tests", async () => {
    const world = await createShop();
    const issue = await land(world);
    await world.prove();
    const policy = stringify({ tests: ["true"], baseline: false, risk: ifProven() });
    world.sim.commit(REPO, { files: { ".checkweigh.yml": policy } });
    await world.settle();
    expect((await waitOf(world, issue)).reason).toBe("proof");
    await world.prove();
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  });

  it("tells a person of a proof that is overdue, and asks one if it cannot be made", async () => {
    const { trap, ...options } = trappedRunners(writing(TESTED));
    trap.is = "broken";
    const world = await createShop({ ...options, policy: { risk: ifProven() } });
    const issue = await land(world);
    world.skip((await waitOf(world, issue)).patienceMs);
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ summary: expect.stringMatching(/deadline.*proof/) }]);
    for (let tries = 0; tries < 3; tries += 1) {
      await world.prove();
      world.skip(16_000);
    }
    expect((await proofRunOf(world, issue)).status).toBe("broken");
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  });

  it("never matches a train, whose members were proven apart", async () => {
    const world = await createShop({ policy: { delivery: "train", risk: ifProven() } });
    await land(world);
    await world.prove();
    await world.operations.sendTrain(admin, REPO);
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ issue: null, kind: "approval", risk: "high" }]);
  });
});

describe("proof.require", () => {
  const policy = { proof: { require: true }, risk: { merge: "low" } };

  it.each([
    ["pr", /^Merge #/, { outcome: "merged" }],
    ["train", /board a train, though it is not proven/, { wait: { reason: "train" } }],
  ])("sends a change back twice and then asks, with delivery: %s", async (delivery, summary, end) => {
    const world = await createShop({ agent: writing(UNTESTED), policy: { ...policy, delivery } });
    const issue = await land(world);
    await world.prove();
    expect(promptsOf(world, issue)).toHaveLength(3);
    expect(await world.inbox()).toMatchObject([{ risk: "high", summary: expect.stringMatching(summary) }]);
    await world.answer(issue, "approve");
    expect(await world.state(issue)).toMatchObject(end);
  });

  it("lets a change of the docs alone through", async () => {
    const world = await createShop({ agent: writing({ "README.md": "# Our shop\n" }), policy });
    const issue = await land(world);
    await world.prove();
    expect(await outcomeOf(world, issue)).toBe("merged");
  });

  it("leaves the merge to a person where there are no tests", async () => {
    const world = await createShop({ policy: { ...policy, tests: [] } });
    await land(world);
    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high" }]);
  });
});

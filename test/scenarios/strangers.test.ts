import { describe, expect, it } from "vitest";
import { pastSecondOf, promptsOf, pullOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

describe("a stranger", () => {
  it("reaches an agent with a later edit or comment only once a writer accepts it", async () => {
    const world = await createWorld();
    const outsider = world.sim.addUser("outsider", "none");
    const issue = await world.file({ title: "First title", body: "First body", labels: [] }, outsider);
    await world.say(issue, "Early comment", outsider);
    await pastSecondOf();
    await world.rest("POST", `/issues/${issue}/labels`, { labels: ["route:ready"] });
    await world.rest("PATCH", `/issues/${issue}`, { title: "Later title", body: "Later body" }, outsider);
    await world.say(issue, "Later comment", outsider);
    await world.settle();

    await pastSecondOf();
    await world.say(issue, "/lfg");
    await world.say(issue, "/pivot go on");
    await world.settle();

    const heard = promptsOf(world, issue).map((prompt) =>
      prompt.match(/(First|Early|Later) (title|body|comment)/g),
    );
    expect(heard).toEqual([
      ["First title", "First body", "Early comment"],
      ["Later title", "Later body", "Early comment", "Later comment"],
    ]);
  });

  it("starts nothing, and is told so once", async () => {
    const world = await createWorld();
    const outsider = world.sim.addUser("outsider", "triage");
    const issue = await world.file({}, outsider);
    await world.say(issue, "/lfg", outsider);
    await world.say(issue, "/lfg", outsider);
    await world.settle();

    expect(world.turns).toEqual([]);
    expect((await world.comments(issue)).slice(2)).toEqual([expect.stringContaining("takes write access")]);
  });

  it("gains nothing by a fork's branch of the same name, or by copying a marker", async () => {
    const world = await createWorld({ agents: 1 });
    const outsider = world.sim.addUser("outsider", "none");
    const issue = await world.file();
    await world.rest("POST", "/forks", {}, outsider);
    world.sim.commit("outsider/shop", {
      branch: "agent001/1",
      files: { "fork.txt": "x\n" },
      login: "outsider",
    });
    const fork = await world.rest(
      "POST",
      "/pulls",
      { title: "Mine", head: "outsider:agent001/1", base: "main" },
      outsider,
    );
    await world.say(issue, "/stop", outsider);
    await world.settle();
    expect((await pullOf(world, issue)).number).toBe(fork.number + 1);

    const [, ours] = await world.comments(issue);
    expect(ours).toContain("<!-- checkweigh:");
    await world.say(issue, ours, outsider);
    await world.settle();
    await world.answer(issue, "approve");

    // Had the marker counted, the copy would have been removed as a doubled write of ours.
    expect(await world.comments(issue)).toEqual(["/stop", ours, ours]);
    expect(world.sim.readFile(REPO, "fork.txt")).toBeNull();
    expect((await world.rest("GET", `/pulls/${fork.number}`)).state).toBe("open");
  });
});

describe("with a personal token", () => {
  it("the maintainer's own /lfg works, and Checkweigh's comments under that login command nothing", async () => {
    const world = await createWorld({ auth: "token" });
    const issue = await world.file({ labels: [] });
    await world.say(issue, "/retry");
    await world.settle();
    expect((await world.comments(issue))[1]).toContain("Start it with `/lfg`.");
    expect(world.turns).toEqual([]);

    await world.say(issue, "/lfg");
    await world.settle();
    await world.answer(issue, "approve");

    expect((await world.state(issue)).outcome).toBe("merged");
    expect(await world.comments(issue)).toHaveLength(3);
  });
});

import { expect } from "@playwright/test";
import { result } from "../agent/director";
import { soon } from "./project";
import type { Story } from "./stories";

const PLANTED = "PLANTED";

/** Commits all that the agent is given beside its prompt. */
const KEEP_WHAT_IS_SEEN = `{ cat "$CHECKWEIGH_FILES"/*; git log --all; } > seen.txt`;

const neverTaken: Story = {
  title: "a stranger's edits after the start reach no agent, and the stranger and the maintainer are told",
  repo: "acme/edited",
  async tell(project) {
    const { stranger } = project.site;
    project.direct(({ role }, count) => {
      if (role !== "implement") return;
      return count === 1 ? result({ question: "Which currency?" }) : KEEP_WHAT_IS_SEEN;
    });
    const linked = await project.file("Prices", "They are in a table.", stranger);
    const issue = await project.file("Add a cart", `With the prices of #${linked}.`, stranger);
    const hint = await project.say(issue, "A basket would do too.", stranger);
    // What a stranger wrote in the very second of the start is left out, so this waits for Gitea's next.
    await soon(() => Date.now()).toBeGreaterThan(Date.parse(hint.created_at) + 2000);
    await project.start(issue);
    await project.untilSaid(issue, "Which currency?");
    expect(project.prompts(issue)[0]).toContain("A basket would do too.");

    const other = await project.file(PLANTED, PLANTED, stranger);
    const edit = { title: PLANTED, body: `${PLANTED}, see #${other}.\n\n## Todo\n\n- [ ] ${PLANTED}` };
    for (const number of [linked, issue]) await project.api("PATCH", `/issues/${number}`, edit, stranger);
    await project.api("PATCH", `/issues/comments/${hint.id}`, { body: PLANTED }, stranger);
    await project.untilSaid(issue, "the edit was not taken");
    await project.say(issue, `/lfg ${PLANTED}`, stranger);
    await project.untilSaid(issue, "writers listed in Checkweigh's Settings");
    await project.say(issue, "/retry");
    await project.say(issue, "Euros.");

    const pull = await project.expectMerged(issue);
    expect(project.prompts(issue)[1]).toMatch(/Add a cart\s+With the prices of #1\.[^]*Euros\./);
    const main = await project.main();
    const seen = await main("show", "HEAD:seen.txt");
    expect(seen).toContain("a stranger may have changed it");
    const given = [project.runs, seen, pull.title, pull.body, await main("log")];
    expect(JSON.stringify(given)).not.toContain(PLANTED);
    expect(await project.api("GET", `/issues/${issue}`)).toMatchObject(edit);
    expect((await project.comments(issue)).join()).toContain("- [x] Which currency?");
  },
};

const taken: Story = {
  title: "a maintainer takes a stranger's edit with /lfg",
  repo: "maintainer/taken",
  async tell(project) {
    const { stranger } = project.site;
    project.direct(({ role }, count) => {
      if (role === "implement" && count === 1) return result({ question: "How many?" });
    });
    const issue = await project.start(await project.file("Add a cart", "## Todo\n\n- [ ] One", stranger));
    await project.untilSaid(issue, "How many?");
    await project.api("PATCH", `/issues/${issue}`, { body: "## Todo\n\n- [ ] A dozen" }, stranger);
    await project.untilSaid(issue, "the edit was not taken");
    await project.say(issue, "/lfg");
    await project.say(issue, "As it says now.");

    await project.expectMerged(issue);
    expect(project.prompts(issue)[1]).toContain("A dozen");
    const comments = (await project.comments(issue)).join();
    expect(comments).toContain("- [x] A dozen");
    expect(comments).not.toContain("] One");
  },
};

export const STRANGERS = [neverTaken, taken];

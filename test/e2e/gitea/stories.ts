import { expect } from "@playwright/test";
import { result } from "../agent/director";
import type { Json } from "../stack";
import { soon, type Project } from "./project";
import type { Repository } from "./site";

export interface Story extends Repository {
  title: string;
  tell(project: Project): Promise<void>;
}

const BY_APPROVAL = { risk: { merge: "high" } };

const redCheck: Story = {
  title: "a red check goes back to the agent, and the todos are ticked in our comment",
  repo: "maintainer/red-check",
  judge: (files) => files.includes("broken.txt") && "broken.txt does not parse",
  async tell(project) {
    project.direct(({ role }, count) => {
      if (role === "implement") return count === 1 ? "touch broken.txt" : "mv broken.txt mended.txt";
    });
    const body = "Add a cart.\n\n## Todo\n\n- [ ] Add `Cart<T>`";
    const issue = await project.start(await project.file("Add a cart", body));

    await project.expectMerged(issue);
    expect(project.prompts(issue)).toEqual([
      expect.stringContaining("Add `Cart<T>`"),
      expect.stringContaining("broken.txt does not parse"),
    ]);
    expect(await (await project.main())("ls-files", "*.txt")).toBe("mended.txt");
    expect(await project.api("GET", `/issues/${issue}`)).toMatchObject({ body });
    expect((await project.comments(issue)).join()).toContain("- [x] Add `Cart<T>`");
  },
};

const review: Story = {
  title: "a review's line comment is answered, and the merge waits for the approval",
  repo: "maintainer/review",
  policy: { reviewers: ["maintainer"] },
  protection: { required_approvals: 1, block_on_rejected_reviews: true },
  async tell(project) {
    const reply = result({ replies: [{ thread: 1, text: "It is in cents now." }] });
    project.direct(({ role }, count) => {
      if (role !== "implement") return;
      return count === 1 ? "printf 'total\\neuros\\n' > sum.txt" : `sed -i s/euros/cents/ sum.txt\n${reply}`;
    });
    const issue = await project.start(await project.file("Add a total"));
    await project.untilState(issue, "landed");
    const [{ number, head }] = await project.pullsOf(issue);
    const reviews = `/pulls/${number}/reviews`;
    await project.api("POST", reviews, {
      ...{ event: "REQUEST_CHANGES", body: "Mind the rounding.", commit_id: head.sha },
      comments: [{ path: "sum.txt", new_position: 2, body: "Keep this in cents." }],
    });

    const lineComments = async () => {
      const all: Json[] = await project.api("GET", reviews);
      return (await Promise.all(all.map(({ id }) => project.api("GET", `${reviews}/${id}/comments`)))).flat();
    };
    await soon(lineComments).toMatchObject([
      { user: { login: "maintainer" } },
      { path: "sum.txt", position: 2, body: expect.stringContaining("It is in cents now.") },
    ]);
    expect(project.prompts(issue)[1]).toMatch(/Mind the rounding[^]*sum\.txt:2\s+maintainer: Keep this in/);
    await project.untilState(issue, "landed");
    const [mended] = await project.pullsOf(issue);
    expect(mended.merged).toBe(false);
    // Asking for another review would make Gitea's rule overlook the request for changes.
    expect(await project.api("GET", reviews)).toContainEqual(
      expect.objectContaining({ state: "REQUEST_CHANGES", official: true }),
    );
    await project.api("POST", reviews, { event: "APPROVED", commit_id: mended.head.sha });

    await project.expectMerged(issue);
    expect(await (await project.main())("show", "HEAD:sum.txt")).toBe("total\ncents");
    expect(project.prompts(issue)).toHaveLength(2);
  },
};

const conflict: Story = {
  title: "a conflict with the base is resolved by the agent",
  repo: "maintainer/conflict",
  policy: BY_APPROVAL,
  protection: { enable_push: true },
  async tell(project) {
    project.direct(({ role }, count) => {
      if (role === "implement")
        return count === 1 ? "echo ours > list.txt" : "sed -i '/^[<=>|]\\{7\\}/d' list.txt";
    });
    const issue = await project.start(await project.file("Add a list"));
    await soon(() => project.inbox()).toMatchObject([{ kind: "approval" }]);
    const { gitea, maintainer } = project.site;
    await gitea.commit(maintainer, project.repo, "main", { "list.txt": "theirs\n" });

    await soon(() => project.prompts(issue)[1]).toEqual(expect.stringMatching(/that conflict[^]*list\.txt/));
    await project.approve(issue);
    await project.expectMerged(issue);
    expect(await (await project.main())("show", "HEAD:list.txt")).toBe("ours\ntheirs");
  },
};

const phases: Story = {
  title: "phases are filed, merge in order and close their parent",
  repo: "maintainer/phases",
  policy: { proposal: { when: "never" } },
  async tell(project) {
    project.direct(({ role, prompt }) => {
      if (role === "triage")
        return result({ size: "large", phases: [{ title: "Model" }, { title: "View" }] });
      return prompt.includes("[Phase 1]") ? "echo model > model.txt" : "cp model.txt view.txt";
    });
    const parent = await project.start(await project.file("Add a shop"));

    await soon(() => project.item(parent)).toMatchObject({ outcome: "completed" });
    const issues: Json[] = await project.api("GET", "/issues?state=all&type=issues");
    expect(issues.sort((a, b) => a.number - b.number)).toMatchObject([
      { number: parent, state: "closed", body: "Please see to it." },
      { title: "[Phase 1]: Model" },
      { title: "[Phase 2]: View" },
    ]);
    const [, first, second] = issues.map(({ number }) => number);
    expect(await project.api("GET", `/issues/${second}/dependencies`)).toMatchObject([{ number: first }]);
    for (const phase of [first, second]) await project.expectMerged(phase);
    expect(project.runs.map(({ issue }) => issue)).toEqual([parent, first, second]);
    expect(await (await project.main())("show", "HEAD:view.txt")).toBe("model");
  },
};

const train: Story = {
  title: "a train merges two issues as one commit, on one approval",
  repo: "maintainer/train",
  policy: { ...BY_APPROVAL, delivery: "train", train: { minutes: null } },
  async tell(project) {
    const issues = [await project.file("Add a cart"), await project.file("Add a till")];
    for (const issue of issues) await project.start(issue);
    for (const issue of issues)
      await soon(async () => (await project.item(issue))?.waitingFor).toEqual(expect.stringMatching(/train/));
    expect((await project.site.stack.cli("train", project.repo)).code).toBe(0);
    await project.approve(null);

    for (const issue of issues) await project.expectFinished(issue);
    expect(await project.pulls()).toMatchObject([
      { state: "closed", merged: false },
      { state: "closed", merged: false },
      { title: "chore: merge train 1", merged: true },
    ]);
    const changed = await (await project.main())("diff", "--name-only", "HEAD~", "HEAD");
    expect(changed.split("\n")).toEqual(issues.map((issue) => `issue-${issue}.txt`));
  },
};

const adopted: Story = {
  title: "a person's red pull request is adopted, mended and merged",
  repo: "maintainer/adopted",
  policy: BY_APPROVAL,
  judge: (files) => files.includes("typo.txt") && "typo.txt is misnamed",
  async tell(project) {
    project.direct(() => "mv typo.txt type.txt");
    const { gitea, maintainer } = project.site;
    await gitea.commit(maintainer, project.repo, "feature/type", { "typo.txt": "serif\n" });
    const text = { title: "Add a typeface", body: "My own words." };
    const { number } = await project.api("POST", "/pulls", { ...text, head: "feature/type", base: "main" });
    await project.say(number, "/lfg");

    await project.approve(number);
    await project.untilState(number, "merged");
    expect(project.prompts(number)).toEqual([expect.stringContaining("typo.txt is misnamed")]);
    expect(await project.pulls()).toMatchObject([{ ...text, merged: true }]);
    expect(await project.api("GET", "/branches/feature/type")).toMatchObject({ name: "feature/type" });
    expect(await (await project.main())("ls-files", "*.txt")).toBe("type.txt");
  },
};

const revert: Story = {
  title: "a merge that turns main red is reverted, and its issue is done again",
  repo: "maintainer/revert",
  judge: (files, branch) => branch === "main" && files.includes("risky.txt") && "risky.txt cannot deploy",
  async tell(project) {
    project.direct(({ role }, count) => {
      if (role === "implement") return count === 1 ? "touch risky.txt" : "touch safe.txt";
    });
    const issue = await project.start(await project.file("Add a release"));

    expect(await project.approve(null)).toContain("Revert");
    await soon(() => project.prompts(issue)[1]).toEqual(
      expect.stringMatching(/and then reverted[^]*risky\.txt cannot deploy/),
    );
    await project.expectFinished(issue);
    expect(await project.pulls()).toMatchObject([
      { merged: true },
      { merged: true, title: expect.stringContaining("revert") },
      { merged: true },
    ]);
    const history = await (await project.main())("log", "-3", "--reverse", "--format=", "--name-status");
    expect(history.split("\n")).toEqual(["A\trisky.txt", "D\trisky.txt", "A\tsafe.txt"]);
  },
};

export const STORIES = [revert, phases, conflict, review, train, redCheck, adopted];

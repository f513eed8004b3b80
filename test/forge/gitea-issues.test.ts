import { Gone, Refused } from "@checkweigh/engine";
import { beforeAll, describe, expect, it } from "vitest";
import { withoutGitea } from "../gitea/server";
import { ANY_BRANCH, nextSecond, SLOW, times, useGitea } from "./gitea-site";

describe.skipIf(withoutGitea).concurrent("Gitea's adapter, with issues,", SLOW, () => {
  const site = useGitea();
  let own, org;
  beforeAll(async () => {
    [own, org] = await Promise.all([
      site.addRepository({ isPrivate: true }),
      site.addRepository({ owner: "acme" }),
    ]);
  });

  async function writersAmong({ name, as, file }, listed: string[]) {
    const number = await file();
    for (const who of ["writer", "reviewer", "stranger"])
      await as(who, "POST", `/issues/${number}/comments`, { body: "Hi" });
    const { comments } = await site.connect(listed).repo(name).readLinked(number);
    return comments.filter(({ author }) => author.canWrite).map(({ author }) => author.login);
  }

  it("takes a user's repository's writers from Gitea, whoever is listed", async () => {
    expect(await writersAmong(own, ["stranger"])).toEqual(["writer", "reviewer"]);
  });

  it("takes an organization's writers from the list, since Gitea would count a team of readers", async () => {
    expect((await org.as("operator", "GET", "/assignees")).map(({ login }) => login)).toContain("stranger");
    expect(await writersAmong(org, [])).toEqual([]);
    expect(await writersAmong(org, ["Reviewer"])).toEqual(["reviewer"]);
  });

  it("does not count a listed login that has no access to the repository", async () => {
    const passerby = await site.gitea.addUser("passerby");
    const { number } = await passerby.api("POST", `/repos/${org.name}/issues`, { title: "Hello" });
    const { author } = await site.connect(["passerby"]).repo(org.name).readLinked(number);
    expect(author).toMatchObject({ login: "passerby", canWrite: false });
  });

  it("counts an edited comment as a writer's only where nobody else could have edited it", async () => {
    async function afterEdit({ name, as, file }) {
      const number = await file();
      const { id } = await as("writer", "POST", `/issues/${number}/comments`, { body: "Before" });
      await nextSecond();
      await as("reviewer", "PATCH", `/issues/comments/${id}`, { body: "After" });
      return (await site.connect(["writer"]).repo(name).readLinked(number)).comments;
    }
    const edited = (canWrite) => ({ editedAt: expect.any(String), author: { login: "writer", canWrite } });
    expect(await Promise.all([own, org].map(afterEdit))).toMatchObject([
      [edited(true)],
      [{ ...edited(false), wasWriters: true }],
    ]);
  });

  it("reads a deleted account as a ghost who may not write", async () => {
    const leaver = await site.gitea.addUser("leaver");
    const { number } = await leaver.api("POST", `/repos/${org.name}/issues`, { title: "Bye" });
    await leaver.api("POST", `/repos/${org.name}/issues/${number}/comments`, { body: "Bye" });
    await site.gitea.admin.api("DELETE", "/admin/users/leaver");
    const { issue } = await site.connect(["ghost", "leaver"]).repo(org.name).readIssue(number, ANY_BRANCH);
    const ghost = { login: "ghost", canWrite: false, isBot: false, isViewer: false };
    expect([issue.author, issue.comments[0].author]).toEqual([ghost, ghost]);
  });

  it("reads an issue whose lists Gitea gives as null, and finds a deleted one gone", async () => {
    const number = await own.file("writer", "");
    expect(await own.as("writer", "GET", `/issues/${number}/timeline`)).toBeNull();
    const empty = { labels: [], assignees: [], comments: [], timeline: [], blockedBy: [], subIssues: [] };
    expect(await own.issue(number)).toMatchObject({ ...empty, body: "", viewerReacted: false });
    await own.as("writer", "DELETE", `/issues/${number}`);
    await expect(own.issue(number)).rejects.toThrow(Gone);
  });

  it("reads an issue that a deleted comment once mentioned", async () => {
    const [mentioned, other] = [await own.file("writer", ""), await own.file("writer", "")];
    await own.repo.addLabel(mentioned, "bug");
    const { id } = await own.as("writer", "POST", `/issues/${other}/comments`, { body: `See #${mentioned}` });
    await own.as("writer", "DELETE", `/issues/comments/${id}`);
    expect(await own.as("writer", "GET", `/issues/${mentioned}/timeline`)).toContain(null);
    expect((await own.issue(mentioned)).timeline).toMatchObject([{ kind: "labeled", subject: "bug" }]);
  });

  it("uses an organization's label and one in other letter case, and makes no second one", async () => {
    const label = (name) => ({ name, color: "#000000" });
    await site.gitea.admin.api("POST", "/orgs/acme/labels", label("shared"));
    await site.gitea.admin.api("POST", "/orgs/acme/labels", label("Team"));
    await org.as("writer", "POST", "/labels", label("Bug"));
    const [number, other] = [await org.file(), await org.file()];
    await org.repo.addLabel(number, "shared");
    await org.repo.addLabel(number, "bug");
    await site.connect([], site.users.operator.token).repo(org.name).addLabel(number, "team");
    await Promise.all([number, other].map((one) => org.repo.addLabel(one, "new")));
    expect((await org.issue(number)).labels.sort()).toEqual(["Bug", "Team", "new", "shared"]);
    expect((await org.as("writer", "GET", "/labels")).map(({ name }) => name).sort()).toEqual(["Bug", "new"]);

    const ready = async (readyLabel) =>
      (await org.repo.poll(null, { readyLabel, pulls: [] })).changes.filter(({ kind }) => kind === "issue");
    for (const name of ["shared", "BUG"]) expect(await ready(name)).toMatchObject([{ number }]);
    expect(await ready("unknown")).toEqual([]);
    for (const name of ["SHARED", "bug", "team"]) await org.repo.removeLabel(number, name);
    expect((await org.issue(number)).labels).toEqual(["new"]);
  });

  it("removes both of two labels that have one name", async () => {
    const twins = await times(2, () =>
      own.as("writer", "POST", "/labels", { name: "twin", color: "#000000" }),
    );
    const { number } = await own.as("writer", "POST", "/issues", {
      title: "Two",
      labels: twins.map(({ id }) => id),
    });
    expect((await own.issue(number)).labels).toEqual(["twin"]);
    await own.repo.removeLabel(number, "twin");
    expect((await own.issue(number)).labels).toEqual([]);
  });

  it("keeps other assignees, and refuses one who cannot be assigned", async () => {
    const number = await own.file();
    await own.repo.addAssignees(number, ["writer"]);
    await own.repo.addAssignees(number, ["operator", "Writer"]);
    await expect(own.repo.addAssignees(number, ["nobody"])).rejects.toThrow(Refused);
    expect((await own.issue(number)).assignees.sort()).toEqual(["operator", "writer"]);
    await own.repo.removeAssignees(number, ["OPERATOR"]);
    expect((await own.issue(number)).assignees).toEqual(["writer"]);
  });

  it("finds its phases, whatever their text, and takes nobody else's issue for one", async () => {
    const { repo, file, issue, as } = own;
    const parent = await file();
    const body = "<!-- checkweigh:phase-1 -->\n\n```\nA fence that is never closed";
    const phase = await repo.createIssue({
      title: "One",
      body,
      labels: [],
      parent: (await issue(parent)).databaseId,
    });
    const stored = (await as("writer", "GET", `/issues/${phase}`)).body;
    const copy = await file("stranger", stored);
    await repo.createIssue({ title: "A mention", body: `See #${parent}`, labels: [], parent: null });
    expect((await issue(parent)).subIssues).toMatchObject([{ number: phase, body, byViewer: true }]);
    expect(await issue(copy)).toMatchObject({ parent: null, body: stored });

    await as("writer", "PATCH", `/issues/${phase}`, { body: `${stored}\nMore`.replaceAll("\n", "\r\n") });
    expect((await issue(phase)).parent).toBe(parent);
    await repo.setBody(phase, "Other");
    expect((await issue(parent)).subIssues).toMatchObject([{ number: phase, body: "Other" }]);
  });

  it("adds a blocker once, refuses a circle, and says which blocker keeps an issue open", async () => {
    const { repo, file, issue } = org;
    const [first, second] = await times(2, async () => issue(await file()));
    await times(2, () => repo.addBlocker(second.number, first.databaseId));
    await expect(repo.addBlocker(first.number, second.databaseId)).rejects.toThrow(Refused);
    await expect(repo.setIssueState(second.number, "completed")).rejects.toThrow(
      `depends on #${first.number}.`,
    );
    for (const { number } of [first, second]) await repo.setIssueState(number, "completed");
    expect(await issue(second.number)).toMatchObject({
      state: "closed",
      blockedBy: [{ repo: null, number: first.number, state: "closed" }],
    });
  });

  it("names the repository of a blocker that is elsewhere", async () => {
    const [number, index] = [await own.file(), await org.file()];
    const [owner, repo] = org.name.split("/");
    await own.as("writer", "POST", `/issues/${number}/dependencies`, { owner, repo, index });
    expect((await own.issue(number)).blockedBy).toEqual([{ repo: org.name, number: index, state: "open" }]);
  });

  it("sees a reaction that another process made, also on a command that is no longer new", async () => {
    const number = await own.file();
    for (const body of ["/stop", ...Array(11).fill("Talk")])
      await own.as("writer", "POST", `/issues/${number}/comments`, { body });
    const { nodeId, comments } = await own.issue(number);
    const other = site.connect().repo(own.name);
    for (const id of [nodeId, nodeId, comments[0].id]) await other.react(id);
    const after = await own.issue(number);
    expect([after, ...after.comments.slice(0, 2)].map(({ viewerReacted }) => viewerReacted)).toEqual([
      true,
      true,
      false,
    ]);
  });

  it("reads a private repository's upload, also by the short address that Gitea's editor writes", async () => {
    const address = await own.attach(await own.file(), Uint8Array.of(7));
    const limits = { maxBytes: 10, signal: new AbortController().signal };
    const { pathname } = new URL(address);
    for (const form of [address, pathname, pathname.slice(1)])
      expect([...(await own.repo.readAttachment(form, limits))]).toEqual([7]);
    const others = [
      `${site.gitea.url}/api/v1/user`,
      `${address}/../../api/v1/user`,
      `https://elsewhere.test${pathname}`,
    ];
    expect(others.filter((other) => own.repo.isAttachment(other))).toEqual([]);
  });

  it("keeps a hidden address out of commits", async () => {
    const shy = await site.gitea.addUser("shy");
    const account = () => site.connect([], shy.token).repo(org.name).readAccount();
    expect((await account()).email).toBe("shy@example.test");
    await shy.api("PATCH", "/user/settings", { hide_email: true });
    expect((await account()).email).toMatch(/^shy@noreply\./);
  });

  it("follows a repository that is renamed and then transferred, and writes once", async () => {
    const { repo, as, file, name } = await site.addRepository({ isEmpty: true });
    const number = await file();
    const watch = { readyLabel: "ready", pulls: [] };
    const { cursor } = await repo.poll(null, watch);
    await expect(repo.readRepository()).rejects.toThrow(/Push a first commit/);
    await as("writer", "PATCH", "", { name: "renamed" });
    await Promise.all(["One", "Two"].map((body) => repo.comment(number, body)));
    await site.gitea.admin.api("POST", "/repos/writer/renamed/transfer", { new_owner: "acme" });
    expect((await repo.poll(cursor, watch)).changes).toContainEqual({ kind: "repository" });
    const { comments, author } = await site.connect().repo(name).readLinked(number);
    expect(comments.map(({ body }) => body).sort()).toEqual(["One", "Two"]);
    expect([author.canWrite, (await repo.readLinked(number)).author.canWrite]).toEqual([false, false]);
    expect((await repo.remote()).url).toBe(`${site.gitea.url}/acme/renamed.git`);
  });

  it("reads past 50 issues, comments, labels and events", async () => {
    const { repo, as, file } = await site.addRepository({ isEmpty: true });
    const watch = { readyLabel: "z-ready", pulls: [] };
    const { cursor } = await repo.poll(null, watch);
    const labels = await times(52, async (index) => {
      const name = index === 51 ? "Z-Ready" : `label ${index}`;
      return (await as("writer", "POST", "/labels", { name, color: "#000000" })).id;
    });
    const numbers = await times(52, () => file());
    await as("writer", "POST", "/issues/1/labels", { labels: labels.slice(0, 51) });
    await times(52, (index) => as("writer", "POST", "/issues/1/comments", { body: `Comment ${index}` }));
    await repo.addLabel(1, "z-ready");

    const { changes } = await repo.poll(cursor, watch);
    expect(changes.filter(({ kind }) => kind === "issue").map(({ number }) => number)).toEqual(numbers);
    expect(changes.filter(({ kind }) => kind === "comment")).toHaveLength(52);
    expect((await repo.poll(null, watch)).changes[0]).toMatchObject({ kind: "issue", number: 1 });
    expect((await repo.recentIssues()).map(({ number }) => number)).toEqual(numbers.slice(2).reverse());
    const { timeline, comments, earlierComments } = await repo.readLinked(1);
    expect([timeline.length, timeline.at(-1).subject]).toEqual([52, "Z-Ready"]);
    expect([earlierComments, comments.at(-1).body]).toEqual([2, "Comment 51"]);
  });

  it("reports each comment once, an issue until its second is over, and a deletion", async () => {
    const { repo, as, file } = await site.addRepository({ isEmpty: true });
    const [number, doomed] = await times(2, () => file());
    let cursor = "not a cursor";
    async function poll() {
      const result = await repo.poll(cursor, { readyLabel: "ready", pulls: [] });
      cursor = result.cursor;
      return result.changes;
    }
    await poll();
    const { id } = await as("writer", "POST", `/issues/${number}/comments`, { body: "/stop" });
    expect(await poll()).toContainEqual({ kind: "comment", on: "issue", number, body: "/stop" });
    await repo.addLabel(number, "ready");
    const changes = await poll();
    expect(changes).toContainEqual({ kind: "issue", number, labels: ["ready"] });
    expect(changes.map(({ kind }) => kind)).not.toContain("comment");
    while ((await poll()).length > 0) await nextSecond();

    await as("writer", "PATCH", `/issues/comments/${id}`, { body: "/lfg" });
    await as("writer", "DELETE", `/issues/${doomed}`);
    expect(await poll()).toEqual([{ kind: "repository" }]);
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { result, startDirector, type Director } from "../e2e/agent/director";
import { clone, git, push, temporaryFolder, writeFiles } from "../e2e/project/checkout";
import { eventually, expectMerged, expectMergedOnce, fileIssue, pullsOf } from "../e2e/project/issues";
import { startDemo, test, type Json, type Stack } from "../e2e/stack";
import { ARCHIVE, unpack } from "./folder/archive";
import { Person } from "./folder/person";
import { DEPOT, graphql, inRepo, SHOP, TITLES, withTemporal, YARD, type Work } from "./folder/work";
import { FORMATS } from "./formats";

for (const format of FORMATS) {
  test.describe.serial(`a data folder of ${format.name}`, () => {
    const work: Work = format.read("work");
    const numberOf = (title: string) => work.items.find((item) => item.title === title)!.issue;
    let director: Director, stack: Stack, person: Person;

    test.beforeAll(async () => {
      director = await startDirector();
      // This leaves the rest of the change to the patch that the release stored.
      director.on(TITLES.failing, ({ role }) => (role === "implement" ? "rm broken.txt" : undefined));
      director.on(TITLES.researching, () => result({ answer: "Those in the policy." }));
      const data = await unpack(join(format.folder, ARCHIVE));
      stack = await startDemo(["--data", data, "--runner-command", director.command]);
      person = new Person(stack);
    });
    test.afterAll(async () => {
      await stack?.stop();
      director.close();
    });

    const items = async (): Promise<Json[]> => (await stack.api("/status")).items;

    async function whatIf(repo: string, policy: string): Promise<Json> {
      const folder = temporaryFolder();
      writeFiles(folder, { "policy.yml": policy });
      const { code, json, stderr } = await stack.cli("what-if", join(folder, "policy.yml"), "--repo", repo);
      expect(code, stderr).toBe(0);
      return { ...json, changed: json.changed.filter(({ plannedAt }: Json) => plannedAt <= work.at) };
    }

    test("opens with every item, and asks again all that it asked", async () => {
      expect((await items()).map(({ id }) => id)).toEqual(
        expect.arrayContaining(work.items.map(({ id }) => id)),
      );
      const asked = work.inbox.map(({ kind, title, risk }) => expect.objectContaining({ kind, title, risk }));
      await eventually(() => person.readInbox()).toEqual(expect.arrayContaining(asked));
    });

    test("shows true badges, with no rebuild asked for", async () => {
      await eventually(items).toEqual(
        expect.arrayContaining(
          Object.entries({
            [TITLES.held]: "held",
            [TITLES.stopped]: "stopped",
            [TITLES.stuck]: "stuck",
            [TITLES.abandoned]: "abandoned",
            [TITLES.merged]: "merged",
          }).map(([title, standing]) => expect.objectContaining({ title, standing })),
        ),
      );
      const results = async () =>
        (await stack.api(`/items/${SHOP}/${numberOf(TITLES.stuck)}/steps`)).steps.map(
          ({ result }: Json) => result,
        );
      await eventually(results).toContainEqual(expect.stringMatching(/^(run|tests)Failed$/));
    });

    test("replays every stored step, which runs, asks or waits as it did", async () => {
      for (const [repo, released] of Object.entries(work.replays)) {
        const { steps, changed } = await whatIf(repo, released.policy);
        expect(steps).toBeGreaterThanOrEqual(released.steps);
        expect(
          changed.filter(
            ({ step, was, wouldBe }: Json) =>
              was.effect !== wouldBe.effect && !released.changed.includes(step),
          ),
        ).toEqual([]);
      }
      const { changed } = await whatIf(SHOP, `${work.replays[SHOP].policy}risk: { merge: low }\n`);
      expect(changed).toContainEqual(
        expect.objectContaining({
          issue: numberOf(TITLES.merged),
          was: expect.objectContaining({ effect: "asks", risk: "high" }),
          wouldBe: expect.objectContaining({ effect: "runs", risk: "low" }),
        }),
      );
    });

    test("rebuilds its projections from the released events", async () => {
      const settled = work.items.filter(
        ({ title, outcome }) =>
          outcome || [TITLES.held, TITLES.stopped, TITLES.stuck].includes(title as never),
      );
      const { json } = await stack.cli("rebuild");
      expect(json.events).toBeGreaterThanOrEqual(work.cursor);
      expect(await items()).toEqual(
        expect.arrayContaining(
          settled.map(({ id, state, outcome }) => expect.objectContaining({ id, state, outcome })),
        ),
      );
    });

    test("takes every item to its end once a person answers, with no work lost or done twice", async () => {
      expect((await person.land(numberOf(TITLES.byHand))).json).toMatchObject({ isHandedIn: true });
      for (const title of [TITLES.stopped, TITLES.stuck])
        expect((await stack.cli("retry", `${SHOP}#${numberOf(title)}`)).code).toBe(0);
      await eventually(async () => {
        await person.attend();
        const open = (await items()).filter(({ title, outcome }) => !outcome && title !== TITLES.rejected);
        return open.map(({ title, state, waitingFor }) => `${title} is ${state}: ${waitingFor}`);
      }, 280_000).toEqual([]);

      const ends: Record<string, string | null> = {
        [TITLES.rejected]: null,
        ...Object.fromEntries(
          work.items.filter(({ outcome }) => outcome).map(({ title, outcome }) => [title, outcome]),
        ),
      };
      const others = [TITLES.rejected, TITLES.abandoned, TITLES.phased, TITLES.answered, TITLES.researching];
      const merged = (repo: string) =>
        work.items.filter(
          (item) => item.repo === repo && item.issue && !others.includes(item.title as never),
        );
      expect(await items()).toEqual(
        expect.arrayContaining(
          Object.entries(ends).map(([title, outcome]) => expect.objectContaining({ title, outcome })),
        ),
      );
      for (const repo of [SHOP, YARD])
        await expectMergedOnce(inRepo(stack, repo), ...merged(repo).map(({ issue }) => issue));
      const depot = await clone(inRepo(stack, DEPOT).cloneUrl);
      for (const { issue } of merged(DEPOT))
        expect(readFileSync(join(depot, `issue-${issue}.txt`), "utf8")).toBe(`Done for ${issue}\n`);

      const shop = await clone(stack.cloneUrl);
      expect(await git(shop, "ls-files", "migrations", "broken.txt")).toBe("migrations/1.sql");
      expect(director.runs(numberOf(TITLES.critical), "implement")).toEqual([]);
      expect(await stack.github("GET", `/repos/${SHOP}/issues/${numberOf(TITLES.phased)}`)).toMatchObject({
        state: "closed",
      });
      for (const title of [TITLES.answered, TITLES.researching]) {
        const { repository } = await graphql(
          stack,
          `{ repository(owner: "demo", name: "shop") { discussion(number: ${numberOf(title)}) { comments(first: 10) { nodes { body } } } } }`,
        );
        expect(repository.discussion.comments.nodes).toEqual([
          { body: expect.stringContaining("in the policy.") },
        ]);
      }
    });

    test("neither merges nor offers the merge that was rejected, even once its risk is low", async () => {
      const rejected = numberOf(TITLES.rejected);
      const policy = `${work.replays[SHOP].policy}risk: { merge: low }\n`;
      await push(stack.cloneUrl, "main", { ".checkweigh.yml": policy });
      // A comment wakes it, and by the time that another issue has merged unasked it has been planned again.
      await stack.github("POST", `/repos/${SHOP}/issues/${rejected}/comments`, { body: "Any news?" });
      await expectMerged(stack, await fileIssue(stack, "Filed under the lower risk"));

      expect((await stack.cli("plan", `${SHOP}#${rejected}`)).json).toEqual({
        kind: "wait",
        reason: "rejected",
        summary: expect.any(String),
      });
      expect(await pullsOf(stack, rejected)).toMatchObject([{ state: "open", merged_at: null }]);
      await person.readInbox();
      const offers = [...person.seen.values()].filter(
        ({ title, kind }) => title === TITLES.rejected && kind === "approval",
      );
      expect(offers).toEqual([]);

      expect((await stack.cli("abandon", `${SHOP}#${rejected}`)).code).toBe(0);
      await eventually(async () => (await items()).filter(({ outcome }) => !outcome)).toEqual([]);
    });

    test("lets each workflow that was running go on", async () => {
      await withTemporal(stack, async ({ workflow }) => {
        for (const { workflowId, runId } of work.workflows) {
          const handle = workflow.getHandle(workflowId, runId);
          const ends = workflowId.startsWith("repo:")
            ? /RUNNING|CONTINUED_AS_NEW/
            : /COMPLETED|CONTINUED_AS_NEW/;
          await eventually(async () => `${workflowId} ${(await handle.describe()).status.name}`).toMatch(
            ends,
          );
          const { events } = await handle.fetchHistory();
          expect(
            events!
              .flatMap((event) => event.workflowTaskFailedEventAttributes?.failure?.message ?? [])
              .filter((message) => /nondetermin/i.test(message)),
          ).toEqual([]);
        }
      });
    });
  });
}

import { expect } from "@playwright/test";
import type { GiteaUser } from "../../gitea/server";
import type { Run } from "../agent/director";
import { clone, git } from "../project/checkout";
import type { Json } from "../stack";
import type { Site } from "./site";

/** It only ends a test that hangs. Beside other tests on two cores, these take up to twelve minutes. */
export const PATIENCE_MS = 1_800_000;

/** Many stories run at once: one may wait long for its turn, and asking often would slow them all. */
export const soon = (read: () => unknown) =>
  expect.poll(read, { intervals: [250, 1000, 2000], timeout: PATIENCE_MS / 2 });

/** One repository on the site, as its maintainer sees it. */
export class Project {
  readonly runs: Run[] = [];

  constructor(
    readonly site: Site,
    readonly repo: string,
  ) {}

  api(method: string, path: string, body?: object, by: GiteaUser = this.site.maintainer): Promise<Json> {
    return by.api(method, `/repos/${this.repo}${path}`, body);
  }

  /** `part` gives a run's script, or nothing for the usual one. `count` is of that issue's runs in that role, from 1. */
  direct(part: (run: Run, count: number) => string | void | Promise<string | void>): void {
    this.site.director.on(`The repository is ${this.repo},`, (run) => {
      this.runs.push(run);
      return part(run, this.prompts(run.issue, run.role).length);
    });
  }

  prompts(issue: number, role = "implement"): string[] {
    return this.runs.filter((run) => run.issue === issue && run.role === role).map(({ prompt }) => prompt);
  }

  async file(title: string, body = "Please see to it.", by?: GiteaUser): Promise<number> {
    return (await this.api("POST", "/issues", { title, body }, by)).number;
  }

  async start(issue: number): Promise<number> {
    await this.api("POST", `/issues/${issue}/labels`, { labels: ["route:ready"] });
    return issue;
  }

  say(number: number, body: string, by?: GiteaUser): Promise<Json> {
    return this.api("POST", `/issues/${number}/comments`, { body }, by);
  }

  async comments(number: number): Promise<string[]> {
    return (await this.api("GET", `/issues/${number}/comments`)).map(({ body }: Json) => body);
  }

  async untilSaid(number: number, text: string): Promise<void> {
    await soon(() => this.comments(number)).toContainEqual(expect.stringContaining(text));
  }

  /** Oldest first. */
  async pulls(): Promise<Json[]> {
    const pulls: Json[] = await this.api("GET", "/pulls?state=all&limit=50");
    return pulls.sort((a, b) => a.number - b.number);
  }

  async pullsOf(issue: number): Promise<Json[]> {
    return (await this.pulls()).filter(({ body }) => body.includes(`Closes #${issue}.`));
  }

  /** Undefined while Checkweigh does not know it, or does not answer. */
  item(number: number): Promise<Json> {
    return this.site.stack.api(`/items/${this.repo}/${number}`).catch(() => undefined);
  }

  async untilState(number: number, state: string): Promise<void> {
    await soon(async () => {
      const item = await this.item(number);
      // What it waits for is shown if this fails.
      return item?.state === state ? state : item;
    }).toBe(state);
  }

  async inbox(): Promise<Json[]> {
    return (await this.site.stack.api("/inbox")).entries.filter(({ repo }: Json) => repo === this.repo);
  }

  /** Waits for the approval of an issue, or with null of a train or a revert, and gives it. Returns its summary. */
  async approve(issue: number | null): Promise<string> {
    let summary = "";
    await soon(async () => {
      const entries = await this.inbox();
      const entry = entries.find((one) => one.kind === "approval" && one.issue === issue);
      summary = entry?.summary;
      return entry ? (await this.site.stack.cli("approve", entry.id)).code : entries;
    }).toBe(0);
    return summary;
  }

  /** Runs git in a fresh clone of `main`. */
  async main(): Promise<(...args: string[]) => Promise<string>> {
    const folder = await clone(`${this.site.gitea.url}/${this.repo}.git`);
    return (...args) => git(folder, ...args);
  }

  /** Merged and closed, with no branch left, and one progress comment that says so. */
  async expectFinished(issue: number): Promise<void> {
    await this.untilState(issue, "merged");
    expect(await this.api("GET", `/issues/${issue}`)).toMatchObject({ state: "closed", labels: [] });
    const refs: Json[] = await this.api("GET", "/git/refs/heads");
    expect(refs.filter(({ ref }) => ref.endsWith(`/${issue}`))).toEqual([]);
    const comments = await this.comments(issue);
    expect(comments).toEqual([...new Set(comments)]);
    expect(comments.filter((body) => body.includes("Iteration History"))).toEqual([
      expect.stringContaining("Merged #"),
    ]);
  }

  /** Also that its only pull request is merged. Returns that. */
  async expectMerged(issue: number): Promise<Json> {
    await this.expectFinished(issue);
    const pulls = await this.pullsOf(issue);
    expect(pulls).toMatchObject([{ merged: true }]);
    return pulls[0];
  }
}

import { expect } from "vitest";
import { REPO, type World } from "./world";

export interface ReviewText {
  body?: string;
  comments?: { path: string; line: number; body: string }[];
}

/** The issue's latest pull request, as GitHub's REST API shows it. */
export async function pullOf(world: World, issue: number) {
  return world.rest("GET", `/pulls/${(await world.state(issue)).work.delivery.pull}`);
}

/** GitHub's times are whole seconds. A poll can tell a change from one in the same second only once that is over. */
export async function pastSecondOf(time = new Date().toISOString()): Promise<void> {
  const end = (Math.floor(Date.parse(time) / 1000) + 1) * 1000;
  await expect.poll(Date.now, { timeout: 30_000 }).toBeGreaterThanOrEqual(end);
}

export async function review(
  world: World,
  issue: number,
  token: string,
  event: "APPROVE" | "REQUEST_CHANGES" | "COMMENT",
  text: ReviewText = {},
): Promise<void> {
  const { number, updated_at } = await pullOf(world, issue);
  await pastSecondOf(updated_at);
  await world.rest("POST", `/pulls/${number}/reviews`, { event, body: "Reviewed.", ...text }, token);
}

/** A person's commit on the issue's branch. */
export async function pushTo(world: World, issue: number, files: Record<string, string>): Promise<string> {
  return world.sim.commit(REPO, { branch: (await world.state(issue)).work.attempt.branch ?? "", files });
}

/** Ends a check run that the simulator's CI left pending. */
export async function endCheck(world: World, sha: string, name: string, conclusion: string): Promise<void> {
  const { check_runs } = await world.rest("GET", `/commits/${sha}/check-runs?check_name=${name}`);
  await world.rest("PATCH", `/check-runs/${check_runs[0].id}`, { status: "completed", conclusion });
}

/** What each prompt asks for, without the earlier comments that it quotes as background. */
export function requestsOf(world: World, issue: number): string[] {
  return promptsOf(world, issue).map((prompt) =>
    prompt.replace(/^The code and the earlier comments.*\n```\n[^]*?\n```$/gm, ""),
  );
}

/** The prompts of the issue's implementing runs, oldest first. */
export function promptsOf({ turns }: World, issue: number): string[] {
  return turns
    .filter((turn) => turn.issue === issue && turn.role === "implement")
    .map(({ prompt }) => prompt);
}

export async function transitionsOf(world: World, issue: number): Promise<string[]> {
  return (await world.steps(issue)).map(({ plan }) => plan.transition);
}

export async function waitOf(world: World, issue: number) {
  return (await world.state(issue)).wait;
}

/** Makes the issue's branch with no commit of its own, as taking it by hand does. */
export async function makeEmptyBranch(world: World, issue: number): Promise<void> {
  const { object } = await world.rest("GET", "/git/ref/heads/main");
  const { branch } = (await world.state(issue)).work.attempt;
  await world.rest("POST", "/git/refs", { ref: `refs/heads/${branch}`, sha: object.sha });
}

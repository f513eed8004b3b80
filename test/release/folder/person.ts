import { clone, git } from "../../e2e/project/checkout";
import { branchesOf } from "../../e2e/project/issues";
import type { Json, Stack } from "../../e2e/stack";
import { DEPOT, reportGate, TITLES, YARD } from "./work";

/** Checkweigh may have moved on since the inbox was read, which is the one refusal that is no fault. */
async function send(stack: Stack, path: string, body?: object): Promise<void> {
  const response = await fetch(`${stack.dashboardUrl}/api/v1${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${stack.apiToken}` },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok && response.status !== 409)
    throw new Error(`POST ${path} answered ${response.status}: ${text}`);
}

/** Someone who says yes to all that the recording left open, but for the merge that they rejected. */
export class Person {
  /** Every entry that the inbox has shown, by id. */
  readonly seen = new Map<string, Json>();
  private readonly gated = new Set<string>();

  constructor(private readonly stack: Stack) {}

  /** Looks once at all that waits for them. */
  async attend(): Promise<void> {
    for (const entry of await this.readInbox()) {
      const verb = verbFor(entry);
      if (verb)
        await send(this.stack, `/inbox/${encodeURIComponent(entry.id)}/answer`, { verb, text: "Yes." });
    }
    for (const { commit } of await this.stack.github("GET", `/repos/${YARD}/branches`)) {
      if (!this.gated.has(commit.sha)) await reportGate(this.stack, commit.sha, "success");
      this.gated.add(commit.sha);
    }
    const { items } = await this.stack.api(`/items?repo=${DEPOT}`);
    const isUnderWay = items.some(({ kind, outcome }: Json) => kind === "train" && !outcome);
    if (!isUnderWay && items.some(({ state }: Json) => state === "landed"))
      await send(this.stack, `/repos/${DEPOT}/trains`);
  }

  async readInbox(): Promise<Json[]> {
    const { entries } = await this.stack.api("/inbox");
    for (const entry of entries) this.seen.set(entry.id, entry);
    return entries;
  }

  /** Hands in the issue in their lane, whose work they pushed before the upgrade. */
  async land(issue: number): ReturnType<Stack["cli"]> {
    const folder = await clone(this.stack.cloneUrl);
    await git(folder, "checkout", ...(await branchesOf(this.stack, issue)));
    return this.stack.cliIn(folder, "land");
  }
}

/** A wait that is only past its deadline is left alone, as it must end by itself. */
function verbFor({ kind, title }: Json): string | undefined {
  if (title === TITLES.rejected) return undefined;
  if (kind === "approval" || kind === "proposal") return "approve";
  if (kind === "question") return "answer";
  return kind === "diverged" && title === TITLES.held ? "accept" : undefined;
}

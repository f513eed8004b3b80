import type { Json } from "../e2e/stack";
import { call } from "./forge";
import type { Soak } from "./soak";

/** Works through the inbox, and reviews some pull requests on the forge instead. */
export class Operator {
  private readonly reviewer: string;
  /** The pull requests on which changes were asked for, with the head that was read. Null once the next is approved. */
  private readonly reviewed = new Map<string, string | null>();

  constructor(private readonly soak: Soak) {
    this.reviewer = soak.sim.addUser("reviewer", "write");
  }

  async look(): Promise<void> {
    const { soak } = this;
    for (const entry of (await soak.api("/inbox"))?.entries ?? []) {
      if (await this.asksForChanges(entry)) continue;
      const answer = this.answerTo(entry);
      if (!answer || !(await soak.api(`/inbox/${encodeURIComponent(entry.id)}/answer`, answer))) continue;
      soak.count(`${entry.kind}: ${answer.verb}`);
      if (entry.kind !== "approval")
        console.error(`${entry.repo}#${entry.issue} ${entry.kind}: ${entry.summary}`);
    }
    for (const [pull, head] of this.reviewed) {
      if (!head || (await call(soak.sim, `GET ${pull}`)).head.sha === head) continue;
      await call(soak.sim, `POST ${pull}/reviews`, { event: "APPROVE" }, this.reviewer);
      this.reviewed.set(pull, null);
    }
  }

  private answerTo({ kind, repo, issue, verbs, summary }: Json): { verb: string; text?: string } | null {
    const { open, random } = this.soak;
    if (kind === "approval") {
      const isRejected = issue !== null && summary.startsWith("Merge") && random.chance(0.05);
      return isRejected ? { verb: "reject", text: "Revise it." } : { verb: "approve", text: "Read it." };
    }
    const work = open.find((one) => one.repo === repo && one.number === issue);
    const isHopeless = work?.kind === "fail" || work?.kind === "hang";
    const verb = [...(isHopeless ? ["abandon"] : []), "retry", "dismiss"].find((one) => verbs.includes(one));
    return verb ? { verb } : null;
  }

  /** True while the reviewer is waiting for the agent to answer a review. */
  private async asksForChanges({ kind, repo, issue, summary }: Json): Promise<boolean> {
    const { sim, random } = this.soak;
    const number = kind === "approval" && issue !== null && /^Merge #(\d+)/.exec(summary)?.[1];
    if (!number) return false;
    const pull = `${repo}/pulls/${number}`;
    if (this.reviewed.has(pull)) return this.reviewed.get(pull) !== null;
    if (!random.chance(0.25)) return false;
    const review = await call(
      sim,
      `POST ${pull}/reviews`,
      { event: "REQUEST_CHANGES", body: "Revise it." },
      this.reviewer,
    );
    if (!review) return false;
    this.reviewed.set(pull, review.commit_id);
    this.soak.count("review: changes asked for");
    return true;
  }
}

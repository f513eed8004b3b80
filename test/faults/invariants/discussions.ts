import { issueId, itemId, outcomeOf } from "@checkweigh/domain";
import { REPO, type StoredIssue } from "../ports/github/hub";
import type { World } from "../world/world";

/** What a discussion's plan files waits for a person to start it. */
export function isOnlyPlanned({ items }: World, { number, body }: StoredIssue): boolean {
  return body.includes("/discussions/") && !items.has(issueId(REPO, number));
}

/** A request in a discussion gets one answer, unless a person has stopped it or has it in the inbox. */
export function checkDiscussions(world: World): void {
  for (const { number, comments } of Object.values(world.hub.site.discussions)) {
    const id = itemId({ repo: REPO, kind: "discussion", number });
    const item = world.items.get(id);
    const answers = comments.filter(({ body }) => /^(Because|Filed:)/.test(body));
    if (answers.length > 0) world.reached.add("discussionAnswered");
    const isWithPerson =
      item &&
      (item.hold ||
        world.accepted.has(id) ||
        item.life.status === "parked" ||
        outcomeOf(item) === "abandoned" ||
        (outcomeOf(item) === "gone" && world.struck.has("longLag")) ||
        world.tables.inbox.get(id)?.length);
    if (isWithPerson && world.setup.mode === "safety") continue;
    if (answers.length === 0) world.fail("nothing-is-silent", `Discussion #${number} was never answered.`);
    if (answers.length > 1) world.fail("doubled", `Discussion #${number} is left with a second answer.`);
  }
}

import { issueId } from "@checkweigh/domain";
import { MAIN, REPO } from "../../ports/github/hub";
import { POISONED } from "../../world/poison";
import type { World } from "../../world/world";
import { isOnlyPlanned } from "../discussions";

/** Beside a poisoned item, and with nobody to rescue it, every other issue has merged by the end. */
export function checkNoItemStopsAnother(world: World): void {
  const { issues, branches } = world.hub.site;
  if (!world.setup.poison) return;
  const files = world.hub.commits.files(branches[MAIN] ?? "");
  for (const issue of Object.values(issues)) {
    const { number } = issue;
    if (number === POISONED || isOnlyPlanned(world, issue) || `issue-${number}.txt` in files) continue;
    const why = world.items.get(issueId(REPO, number))?.wait?.summary ?? "no reason";
    world.fail("no-item-stops-another", `#${number} has not merged beside the poisoned #${POISONED}: ${why}`);
  }
  if (!(`issue-${POISONED}.txt` in files)) world.reached.add("mergedBesidePoison");
}

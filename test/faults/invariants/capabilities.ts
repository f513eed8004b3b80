import { FEATURE_NAMES } from "@checkweigh/domain";
import { featureUsedBy } from "../ports/github/capabilities";
import type { Milestone } from "../world/milestones";
import type { World } from "../world/world";

const INVARIANT = "capability";

const REACHED_BY: Record<string, Milestone> = {
  rerunFailedJobs: "checksRerun",
  setProjectField: "projectStatusSet",
};

/** Nothing is asked of the forge that it cannot do, and the substitute for what it lacks is kept to. */
export function watchCapabilities(world: World): void {
  const { hub, setup } = world;
  const { capabilities } = setup;

  world.on("calling", ({ method, args }) => {
    const feature = featureUsedBy(method, args);
    if (feature && !capabilities[feature])
      world.fail(INVARIANT, `${method} was called, and the forge has no ${FEATURE_NAMES[feature]}.`);
  });

  world.on("arriving", ({ method, args: [number, logins] }) => {
    if (method !== "requestReviews" || !capabilities.askingLiftsObjection) return;
    const objector = (logins as string[]).find(
      (login) =>
        hub.site.pulls[Number(number)]?.reviews.findLast(
          ({ author, state }) => author.login === login && state !== "commented",
        )?.state === "changesRequested",
    );
    if (objector) world.fail(INVARIANT, `Asking ${objector} again lifts their request for changes.`);
  });

  world.on("arriving", ({ method, args: [branch, , to], command }) => {
    const isPush = command?.step.plan.commands[command.index]?.kind.startsWith("git.push");
    if (method === "moveBranch" && isPush && setup.requiresSignatures && !hub.commits.signed.has(String(to)))
      world.fail(INVARIANT, `The commit that is pushed to ${String(branch)} is not signed.`);
  });

  world.on("landed", ({ method }) => {
    const milestone = REACHED_BY[method];
    if (milestone) world.reached.add(milestone);
  });

  world.on("merging", () => {
    if (!capabilities.editHistory) world.reached.add("mergedWithoutEditHistory");
    if (!capabilities.drafts) world.reached.add("mergedWithoutDrafts");
    if (capabilities.name === "Gitea") world.reached.add("mergedOnGitea");
    if (setup.requiresSignatures) world.reached.add("mergedSigned");
  });

  world.on("event", ({ event }) => {
    if (event.type === "step.planned" && event.plan.reasons.some(({ code }) => code === "unsupported"))
      world.reached.add("blockedAsUnsupported");
  });
}

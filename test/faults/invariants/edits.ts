import { VERSIONS_LISTED } from "../ports/github/reads";
import type { World } from "../world/world";

/** A person's overwritten edit is restored. Returns the check to make at the end. */
export function watchEdits(world: World): () => void {
  let edits: { issue: number; line: string }[] = [];
  const shows = ({ issue, line }: (typeof edits)[number]): boolean =>
    world.hub.site.issues[issue]?.body.includes(line) ?? false;

  world.on("edited", (edit) => edits.push(edit));

  // A stated limit: nobody looks behind a write that arrives after its step has gone on without it.
  world.on("landed", ({ method, isStraggler }) => {
    if (method === "setBody" && isStraggler) edits = edits.filter(shows);
  });

  // Another: lag beyond the configured window can hold or end an item before the overwriting shows.
  world.on("event", ({ event }) => {
    const isHeld = event.type === "step.judged" && event.verdict.status === "diverged";
    const isGone = event.type === "item.finished" && event.outcome === "gone";
    if ((isHeld || isGone) && world.struck.has("longLag")) edits = edits.filter(shows);
  });

  // And a third: a step that races with more edits than the history lists cannot see the first of them.
  world.on("event", ({ event, after: { key, step } }) => {
    if (event.type !== "step.judged" || !step) return;
    const since = Date.parse(step.plannedAt) - 1000;
    const versions = world.hub.site.issues[key.number]?.versions.filter(({ at }) => Date.parse(at) >= since);
    if (versions && versions.length >= VERSIONS_LISTED) edits = edits.filter(shows);
  });

  // And a fourth: a person who abandons an item also ends the step that would have found the overwriting, or was
  // putting the edit back.
  world.on("event", ({ event, after: { step } }) => {
    const wasWritingBody =
      step?.status === "superseded" &&
      step.plan.commands.some(
        ({ kind }, index) =>
          kind === "github.editBody" && (step.reopenings || step.progress[index]?.startedAt),
      );
    if (event.type === "item.finished" && event.outcome === "abandoned" && wasWritingBody)
      edits = edits.filter(shows);
  });

  return () => {
    const lost = edits.find((edit) => !shows(edit));
    if (lost) world.fail("edit", `#${lost.issue} has lost a person's line “${lost.line}”`);
  };
}

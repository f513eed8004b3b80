import { SECOND, type Step } from "@checkweigh/domain";
import { comment } from "../ports/github/issue-writes";
import type { World } from "./world";

/** The maintainer answers status comments on GitHub: with the `/approve` that one gives, a bare one, or a question. */
export function answerStatuses(world: World): void {
  const { hub, time, random } = world;
  /** The step that each text of a status comment is about, by its marker. */
  const shown = new Map<string, Step>();

  function answer(marker: string): void {
    const places = [...Object.values(hub.site.issues), ...Object.values(hub.site.pulls)];
    const isIt = ({ body }: { body: string }): boolean => body.endsWith(`${marker} -->`);
    const place = places.find(({ comments }) => comments.some(isIt));
    const approval = /`(\/approve \w+)`/.exec(place?.comments.find(isIt)?.body ?? "")?.[1];
    if (!place || !approval) return;
    const say = (text: string): unknown =>
      world.act(`says ${text} on #${place.number}`, (scope) => comment(scope, place.number, text));
    if (world.strikes("personAsks")) say("/ask why?");
    if (!world.strikes("personApproves")) return;
    const step = shown.get(marker);
    if (step) {
      world.emit("approving", step);
      world.emit("approvingByComment", step);
    }
    say(random.chance(0.3) ? "/approve" : approval);
  }

  world.on("event", ({ event, after: { step } }) => {
    if (event.type === "inbox.answered" && event.by) world.reached.add("approvedByComment");
    if (event.type !== "status.sent") return;
    if (step?.status === "awaiting") shown.set(event.write.marker, step);
    time.after(random.between(300, 10 * SECOND), () => answer(event.write.marker));
  });
}

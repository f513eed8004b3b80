import type { Ride } from "../../../delivery/seats";
import type { IssueFact } from "../terms";

/** A member sleeps through its ride, so it learns only at the end how much of that was a wait for people. */
export function alighting(train: Ride | null | undefined): IssueFact[] {
  return train?.peopleMs ? [{ type: "issue.alighted", peopleMs: train.peopleMs }] : [];
}

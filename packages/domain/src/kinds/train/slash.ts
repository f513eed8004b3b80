import { planPullSlash } from "../../delivery/own-pull";
import { trainStep, type TrainInput } from "./snapshot";
import type { TrainDecision, TrainTerms } from "./work";

export function planSlash(input: TrainInput): TrainDecision | null {
  return planPullSlash<TrainTerms>(input, (draft) => trainStep(input, draft));
}

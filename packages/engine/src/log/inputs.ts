import type { PlanInput, Step } from "@checkweigh/domain";
import type { Engine } from "../engine";

/** The part of the planner's input that the events do not give. The policy's text is in the snapshot. */
export type StoredInput = Pick<PlanInput, "snapshot" | "capacity" | "now">;

export function saveInput(
  { store }: Engine,
  item: string,
  { snapshot, capacity, now }: StoredInput,
): Promise<string> {
  return store.putBlob(item, new TextEncoder().encode(JSON.stringify({ snapshot, capacity, now })));
}

export async function loadInput({ store }: Engine, item: string, step: Step): Promise<StoredInput> {
  return JSON.parse(new TextDecoder().decode(await store.getBlob(item, step.input.blob))) as StoredInput;
}

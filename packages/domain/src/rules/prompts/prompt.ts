import type { Policy } from "../policy/policy";
import type { RunRole } from "../runs/run";
import { groundRules, paragraphs } from "./parts";

/** A prompt, split where a repository may put its own words. */
export interface Prompt {
  /** What to do, and how to do it well. A repository may replace it. */
  job: string;
  /** Completes "This run is to". A role has several jobs, so a replacement alone would not say which this is. */
  purpose: string;
  /** What to work from, and the result's form. */
  material: string;
}

export function promptText(
  { job, purpose, material }: Prompt,
  role: RunRole,
  { prompts }: Pick<Policy, "prompts">,
  forge?: string,
): string {
  const own = prompts[role];
  const { replace, append } = typeof own === "object" ? own : { replace: undefined, append: own };
  const stated = `This run is to ${purpose}.${role === "implement" ? "" : " Change nothing."}`;
  return paragraphs(replace ? paragraphs(replace, stated) : job, groundRules(forge), material, append);
}

import type { z } from "zod";
import type { PolicyFile } from "./schema";

/** `.checkweigh.yml` with its defaults filled in. The schema describes each key. */
export type Policy = z.output<typeof PolicyFile>;

export type Allowance = Policy["budget"]["run"];
export type MergeRule = Policy["risk"]["rules"][number];
export type Reviewer = Policy["proposal"]["reviewers"][number];
export type ReviewRule = Policy["proposal"]["rule"];

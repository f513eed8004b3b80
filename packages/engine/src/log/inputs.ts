import {
  HOUR,
  MINUTE,
  NO_CHECK_SIGNS,
  type Capabilities,
  type PlanInput,
  type Step,
  type TrainSnapshot,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { Refused } from "../ports/failures";
import { loadPaged, savePaged } from "./comment-pages";

/** The part of the planner's input that the events do not give. The policy's text is in the snapshot. */
export type StoredInput = Pick<PlanInput, "snapshot" | "capacity" | "now">;

/** Takes an input of one format, which lacks the fields added since, to the next format. */
type Upgrade = (input: StoredInput) => StoredInput;

/** Each field that format 1 lacks gets the value under which the planner decides as it did then. */
function fromFormat1({ snapshot, capacity, now }: StoredInput): StoredInput {
  const added = { baseHistory: { kind: "kept" }, ...("passengers" in snapshot && { nextPush: "ungraded" }) };
  return { snapshot: { ...withCheckSigns(snapshot), ...added }, capacity: { ...capacity, pause: null }, now };
}

/** Format 1 knew nothing of usual checks, and of CI systems' files only GitHub's workflows. */
function withCheckSigns(snapshot: StoredInput["snapshot"] & Partial<TrainSnapshot>): typeof snapshot {
  const { hasWorkflows, ...repository } = snapshot.repository as TrainSnapshot["repository"] & {
    hasWorkflows: boolean;
  };
  const { pull, passengers } = snapshot;
  return {
    ...snapshot,
    repository: { ...repository, hasCiFiles: hasWorkflows },
    ...(pull && { pull: { ...pull, checkSigns: NO_CHECK_SIGNS } }),
    ...(passengers && { passengers: passengers.map((one) => ({ ...one, missingChecks: [] })) }),
  };
}

/** Every input up to format 2 is GitHub's, and was planned with these. They stay as they are when the adapter's change. */
const CAPABILITIES_OF_FORMAT_2: Capabilities = {
  editHistory: true,
  subIssues: true,
  threads: true,
  queue: true,
  rerun: true,
  drafts: true,
  discussions: true,
  projects: true,
  closeReasons: true,
  apiCommits: true,
  ciPaths: [".github/workflows", ".github/actions"],
  closing: {
    keywords: ["close", "closes", "closed", "fix", "fixes", "fixed", "resolve", "resolves", "resolved"],
    references: ["#", "GH-", "/issues/", "/pull/"],
  },
  writeLimits: [
    { most: 80, spanMs: MINUTE },
    { most: 500, spanMs: HOUR },
  ],
};

function fromFormat2({ snapshot, ...rest }: StoredInput): StoredInput {
  const repository = { ...snapshot.repository, capabilities: CAPABILITIES_OF_FORMAT_2 };
  return { ...rest, snapshot: { ...snapshot, repository } };
}

/** Format 3 knew nothing of a pull request's labels, of what writers had said on it, or of the style of commits. */
function fromFormat3(input: StoredInput): StoredInput {
  const { pull, passengers } = input.snapshot as Partial<TrainSnapshot>;
  const added = {
    repository: { ...input.snapshot.repository, signsOff: false, descriptionBecomesCommit: false },
    ...(pull && { pull: { ...pull, labels: [], changedAt: null } }),
    ...(passengers && { passengers: passengers.map((one) => ({ ...one, unpassedChecks: [], remarks: [] })) }),
  };
  return { ...input, snapshot: { ...input.snapshot, ...added } };
}

/** Format 5 differs only in how it is stored: long lists of comments are in pages of their own. */
const fromFormat4: Upgrade = (input) => input;

/** Stored inputs are never rewritten. These take format 1 to 2, 2 to 3, and so on, as an input is read. */
const UPGRADES: Upgrade[] = [fromFormat1, fromFormat2, fromFormat3, fromFormat4];

export const INPUT_FORMAT = 1 + UPGRADES.length;

export function saveInput(
  { store }: Pick<Engine, "store">,
  item: string,
  { snapshot, capacity, now }: StoredInput,
): Promise<string> {
  return savePaged(store, item, { format: INPUT_FORMAT, snapshot, capacity, now });
}

/** An input with no format number is of format 1. */
export async function loadInput(
  { store }: Pick<Engine, "store">,
  item: string,
  step: Step,
): Promise<StoredInput> {
  const stored = (await loadPaged(store, item, step.input.blob)) as StoredInput & { format?: number };
  const { format = 1, ...input } = stored;
  if (format > INPUT_FORMAT) {
    throw new Refused(
      `Step ${step.id} was planned by a newer Checkweigh: its input has format ${format}, and this release reads up to ${INPUT_FORMAT}. Upgrade to read it.`,
    );
  }
  return UPGRADES.slice(format - 1).reduce((old, raise) => raise(old), input);
}

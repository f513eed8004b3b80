import { z } from "zod";
import type { StateTree } from "./tree";

const Count = z.number();
const Names = z.array(z.string());
const Flag = z.boolean();

/** Fields that are not named here are kept, and compared exactly. */
const fields = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape).partial();

/** Null stats predict nothing, like omitted ones. */
const stats = <Shape extends z.ZodRawShape>(shape: Shape) =>
  fields(shape)
    .nullable()
    .transform((value) => value ?? undefined);

const Body = fields({
  hasDescription: Flag,
  hasTodos: Flag,
  hasHistory: Flag,
  hasAgentNotes: Flag,
  hasQuestions: Flag,
  hasAffectedAreas: Flag,
  hasRequirements: Flag,
  hasApproach: Flag,
  hasAcceptanceCriteria: Flag,
  hasTesting: Flag,
  hasRelated: Flag,
  todoStats: stats({ total: Count, completed: Count, uncheckedNonManual: Count }),
  questionStats: stats({ total: Count, answered: Count }),
  historyEntries: z.array(
    z.object({
      iteration: Count,
      phase: z.union([z.string(), z.number().transform(String)]),
      action: z.string(),
    }),
  ),
});

const Pull = fields({
  isDraft: Flag,
  reviewers: Names,
  checkIds: Names,
  markers: Names,

  absent: z.strictObject({ reviewers: Names, checkIds: Names }).partial(),
});

const Node = fields({
  number: Count,
  marker: z.string(),
  state: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["open", "closed"])),
  projectStatus: z.string().nullable(),
  iteration: Count,
  failures: Count,
  labels: Names,
  assignees: Names,
  blockedBy: z.array(Count),
  hasBranch: Flag,
  head: fields({ sha: z.string(), tree: z.string(), parent: z.string() }).nullable(),
  hasPR: Flag,
  pr: Pull.nullable(),
  body: Body,
  markers: Names,
  reactions: Names,
  runs: z.record(z.string(), z.string()),
  absent: z
    .strictObject({
      labels: Names,
      assignees: Names,
      markers: Names,
      hasBranch: z.literal(true),
      hasPR: z.literal(true),
    })
    .partial(),
});

const Tree = fields({ issue: Node, discussion: Node, train: Node, subIssues: z.array(Node) });

/** The EXPECTED file of `checkweigh verify`. */
export const ExpectedFile: z.ZodType<{ outcomes: StateTree[] }> = z.object({ outcomes: z.array(Tree) });

/** The ACTUAL file of `checkweigh verify`. */
export const ActualFile: z.ZodType<StateTree> = Tree.refine(
  (tree) => Object.keys(tree).length === 0 || tree.issue || tree.discussion || tree.train || tree.subIssues,
  "expected a state tree, with `issue`, `discussion`, `train` or `subIssues` at the top",
);

import { z } from "zod";
import { RISKS } from "../risk/risk";
import { choice, Glob, Login, section, Text } from "./schema-parts";

const Globs = z.array(Glob).min(1).max(200);
const MergeRule = z.strictObject({
  merge: z.enum(RISKS).describe("The risk of a merge that this rule matches."),
  askOneIn: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe("Still ask a person about one in this many of its merges, drawn at random."),
  when: z
    .strictObject({
      onlyPaths: Globs.describe("Every changed path, on both sides of a rename, matches one of these globs."),
      anyPath: Globs.describe("Some changed path matches one of these globs."),
      maxLines: z.int().min(0).describe("At most this many lines were added and removed."),
      approvedOnGitHub: z.literal(true).describe("A person with write access approved the head commit."),
      proven: z
        .literal(true)
        .describe("It is proven, and changes no line of the base's tests or their settings."),
      maxUntestedLines: z
        .int()
        .min(0)
        .describe("Its proof found at most this many changed lines untested or unreached."),
      adoptedFrom: z
        .array(Login)
        .min(1)
        .max(200)
        .describe("It is an adopted pull request that one of these opened."),
      base: z
        .array(Text)
        .min(1)
        .max(200)
        .describe("It merges into one of these branches, not the default one. * is any text."),
    })
    .partial()
    .refine((when) => Object.keys(when).length > 0, "needs at least one condition")
    .meta({ description: "Conditions, all of which must hold.", minProperties: 1 }),
});

export const Risks = section("The risk of each action.", {
  label: choice(RISKS, "safe", "Add or remove a label."),
  comment: choice(RISKS, "safe", "Post a comment."),
  edit: choice(RISKS, "safe", "Edit Checkweigh's sections of an issue."),
  run: choice(RISKS, "safe", "Run an agent within budget."),
  push: choice(RISKS, "low", "Push to the item's own branch."),
  openPull: choice(RISKS, "low", "Open a pull request."),
  createIssue: choice(RISKS, "low", "Create an issue, such as a phase."),
  closeIssue: choice(RISKS, "safe", "Close an issue."),
  closePull: choice(RISKS, "medium", "Close a pull request without merging it."),
  passLimit: choice(RISKS, "medium", "Go on past one of the limits."),
  largeDiff: choice(RISKS, "medium", "Push or merge more than limits.diffLines changed lines."),
  deleteTests: choice(RISKS, "medium", "Push or merge a change that deletes a test file."),
  merge: choice(RISKS, "high", "Merge a pull request, unless a rule matches."),
  landEmpty: choice(RISKS, "high", "Land with no commits."),
  rollback: choice(RISKS, "high", "Roll a step back."),
  deleteBranch: choice(RISKS, "high", "Delete a branch that was not merged."),
  passBudget: choice(RISKS, "high", "Go on past a budget."),
  rules: z.array(MergeRule).max(50).default([]).describe("Set the risk of a merge. The first match wins."),
});

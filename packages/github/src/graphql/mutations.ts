import { z } from "zod";

/** What each mutation makes, if its id is wanted, and the permission that it needs: GraphQL's refusals do not name it. */
export const MUTATIONS = {
  addDiscussionComment: { makes: "comment", needs: "discussions" },
  deleteDiscussionComment: { needs: "discussions" },
  updateIssueComment: { needs: "issues or pull_requests" },
  deleteIssueComment: { needs: "issues" },
  deletePullRequestReviewComment: { needs: "pull_requests" },
  addLabelsToLabelable: { needs: "issues" },
  removeLabelsFromLabelable: { needs: "issues" },
  addReaction: { needs: "issues, pull_requests or discussions" },
  addProjectV2ItemById: { makes: "item", needs: "organization_projects" },
  updateProjectV2ItemFieldValue: { needs: "organization_projects" },
  updateRefs: { needs: "contents" },
  markPullRequestReadyForReview: { needs: "pull_requests and contents" },
  convertPullRequestToDraft: { needs: "pull_requests and contents" },
  addPullRequestReviewThreadReply: { makes: "comment", needs: "pull_requests" },
  enqueuePullRequest: { needs: "contents" },
  dequeuePullRequest: { needs: "contents" },
} as const satisfies Record<string, { makes?: string; needs: string }>;

export type MutationName = keyof typeof MUTATIONS;

const titleOf = (name: MutationName): string => name.charAt(0).toUpperCase() + name.slice(1);

function selectionOf(name: MutationName, variable: string): string {
  const definition = MUTATIONS[name];
  const returns = "makes" in definition ? `${definition.makes} { id }` : "clientMutationId";
  return `${name}(input: $${variable}) { ${returns} }`;
}

export function mutation(name: MutationName): string {
  return `mutation ${titleOf(name)}($input: ${titleOf(name)}Input!) { ${selectionOf(name, "input")} }`;
}

/** GitHub runs them in order. Each takes its input from the variable that has its name. */
export function mutations(names: MutationName[]): string {
  const variables = names.map((name) => `$${name}: ${titleOf(name)}Input!`).join(", ");
  return `mutation Several(${variables}) { ${names.map((name) => selectionOf(name, name)).join(" ")} }`;
}

export type Payload<Name extends MutationName> = (typeof MUTATIONS)[Name] extends {
  makes: infer Made extends string;
}
  ? Record<Made, { id: string }>
  : unknown;

export function payloadOf(name: MutationName): z.ZodType {
  const definition = MUTATIONS[name];
  return "makes" in definition
    ? z.object({ [definition.makes]: z.object({ id: z.string() }) })
    : z.object({ clientMutationId: z.string().nullable() });
}

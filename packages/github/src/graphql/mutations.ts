/** Each mutation's reply, and the permission that it needs: GraphQL's refusals do not name it. */
export const MUTATIONS = {
  addDiscussionComment: { returns: "comment { id }", needs: "discussions" },
  deleteDiscussionComment: { needs: "discussions" },
  deleteIssueComment: { needs: "issues" },
  deletePullRequestReviewComment: { needs: "pull_requests" },
  addReaction: { needs: "issues, pull_requests or discussions" },
  addProjectV2ItemById: { returns: "item { id }", needs: "organization_projects" },
  updateProjectV2ItemFieldValue: { needs: "organization_projects" },
  updateRefs: { needs: "contents" },
  markPullRequestReadyForReview: { needs: "pull_requests and contents" },
  convertPullRequestToDraft: { needs: "pull_requests and contents" },
  addPullRequestReviewThreadReply: { returns: "comment { id }", needs: "pull_requests" },
  resolveReviewThread: { needs: "pull_requests and contents" },
  enqueuePullRequest: { needs: "contents" },
  dequeuePullRequest: { needs: "contents" },
} satisfies Record<string, { returns?: string; needs: string }>;

export type MutationName = keyof typeof MUTATIONS;

export function mutation(name: MutationName): string {
  const definition = MUTATIONS[name];
  const returns = "returns" in definition ? definition.returns : "clientMutationId";
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  return `mutation ${title}($input: ${title}Input!) { ${name}(input: $input) { ${returns} } }`;
}

import type { GitHubSim } from "@checkweigh/github-sim";
import { REPO, type World } from "./world";

export function openDiscussion(world: World, body: string): Promise<{ id: string; number: number }> {
  return openDiscussionIn(world.sim, REPO, body);
}

export async function openDiscussionIn(
  sim: GitHubSim,
  repo: string,
  body: string,
): Promise<{ id: string; number: number }> {
  const [owner, name] = repo.split("/");
  const client = sim.as();
  const { repository } = await client.graphql(
    `{ repository(owner: "${owner}", name: "${name}") { id discussionCategories(first: 1) { nodes { id } } } }`,
  );
  const { createDiscussion } = await client.graphql(
    "mutation($input: CreateDiscussionInput!) { createDiscussion(input: $input) { discussion { id number } } }",
    {
      input: {
        repositoryId: repository.id,
        categoryId: repository.discussionCategories.nodes[0].id,
        title: "An idea",
        body,
      },
    },
  );
  return createDiscussion.discussion;
}

export async function post(world: World, discussionId: string, body: string, token?: string): Promise<void> {
  await world.sim
    .as(token)
    .graphql(
      "mutation($input: AddDiscussionCommentInput!) { addDiscussionComment(input: $input) { comment { id } } }",
      { input: { discussionId, body } },
    );
}

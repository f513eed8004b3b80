import { Refused } from "@checkweigh/engine";
import { z } from "zod";
import type { GraphClient } from "../graphql/client";
import * as queries from "../graphql/queries";

/** A field that is not a single-select one comes as `{}`. */
const Field = z
  .object({ id: z.string(), options: z.array(z.object({ id: z.string(), name: z.string() })) })
  .partial();
const WithProject = z.object({
  owner: z.object({ projectV2: z.object({ id: z.string(), field: Field.nullable() }).nullish() }),
});

export async function setProjectField(
  graph: GraphClient,
  contentId: string,
  project: number,
  field: string,
  option: string,
): Promise<void> {
  const board = (await graph.query(queries.projectField, WithProject, { project, field })).repository.owner
    .projectV2;
  if (!board) {
    throw new Refused(
      `The repository's owner has no project ${project} that the credential can see. Check the number and the organization_projects permission.`,
    );
  }
  const options = board.field?.options;
  if (!options) throw new Refused(`Project ${project} has no single-select field named "${field}".`);
  const chosen = options.find(({ name }) => name.toLowerCase() === option.toLowerCase());
  if (!chosen) {
    const names = options.map(({ name }) => name).join(", ");
    throw new Refused(
      `"${field}" in project ${project} has no option "${option}". Add it, or use one of: ${names}.`,
    );
  }
  const projectId = board.id;
  const { item } = await graph.mutate("addProjectV2ItemById", {
    projectId,
    contentId,
  });
  await graph.mutate("updateProjectV2ItemFieldValue", {
    projectId,
    itemId: item.id,
    fieldId: board.field?.id,
    value: { singleSelectOptionId: chosen.id },
  });
}

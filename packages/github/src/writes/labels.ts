import { Refused, type ForgeWrites } from "@checkweigh/engine";
import { z } from "zod";
import { unless } from "../http/refusal";
import type { Source } from "../reads/source";

const Labels = z.array(z.object({ name: z.string() }));
const Label = z.object({ node_id: z.string() });

/** A URL resolves these away, and the shorter path would name every label. */
const UNADDRESSABLE = /^\.{0,2}$/;

type LabelWrites = Pick<ForgeWrites, "addLabel" | "removeLabel" | "changeLabels">;

export function labelWrites({ rest, graph }: Source): LabelWrites {
  async function addLabel(issue: number, label: string): Promise<void> {
    await rest.write("POST", `/issues/${issue}/labels`, { labels: [label] }, Labels);
  }

  async function removeLabel(issue: number, label: string): Promise<void> {
    if (UNADDRESSABLE.test(label)) throw new Refused(`GitHub's API cannot remove a label named "${label}".`);
    await unless(
      [404],
      rest.write("DELETE", `/issues/${issue}/labels/${encodeURIComponent(label)}`, undefined, Labels),
    );
  }

  /** Asked each time, since a renamed label keeps its id. An answer that has not changed is not counted. */
  async function idOf(label: string): Promise<string | null> {
    if (UNADDRESSABLE.test(label)) return null;
    return (await unless([404], rest.get(`/labels/${encodeURIComponent(label)}`, Label)))?.node_id ?? null;
  }

  return {
    addLabel,
    removeLabel,
    // REST could do it in one call only by replacing every label, and with them one that a person has just added.
    async changeLabels({ number, nodeId: labelableId }, { add, remove }) {
      const ids = await Promise.all([...add, ...remove].map(idOf));
      // GraphQL cannot make a label that the repository lacks.
      if (ids.includes(null)) {
        for (const label of add) await addLabel(number, label);
        for (const label of remove) await removeLabel(number, label);
        return;
      }
      await graph.mutateSeveral({
        ...(add.length > 0 && { addLabelsToLabelable: { labelableId, labelIds: ids.slice(0, add.length) } }),
        ...(remove.length > 0 && {
          removeLabelsFromLabelable: { labelableId, labelIds: ids.slice(add.length) },
        }),
      });
    },
  };
}

import { Refused, type ForgeWrites } from "@checkweigh/engine";
import pLimit from "p-limit";
import type { RepoApi } from "../http/repo-api";
import { Empty, listOf, unless } from "../http/reply";
import { Label } from "../http/shapes";
import { isSame } from "../reads/people";

const COLOR = "#ededed";

export interface LabelWrites extends Pick<ForgeWrites, "addLabel" | "removeLabel" | "changeLabels"> {
  /** Makes the label if need be. */
  labelId(name: string): Promise<number>;
}

function named(labels: Label[] | null, name: string): Label | undefined {
  return labels?.find((label) => label.name === name) ?? labels?.find((label) => isSame(label.name, name));
}

export function labelWrites(api: RepoApi): LabelWrites {
  // Gitea would make two labels of one name.
  const oneAtATime = pLimit(1);

  /** Listing an organization's labels takes the scope `read:organization`. */
  async function find(name: string): Promise<Label | undefined> {
    const own = named(await api.list("/labels", Label), name);
    return (
      own ??
      named(await unless([403, 404], api.client.list(`/orgs/${api.name.split("/")[0]}/labels`, Label)), name)
    );
  }

  function labelId(name: string): Promise<number> {
    return oneAtATime(async () => {
      const label = (await find(name)) ?? (await api.write("POST", "/labels", { name, color: COLOR }, Label));
      return label.id;
    });
  }

  /** Gitea drops a label that it does not know, and answers as if it had added it. */
  async function add(issue: number, label: number | string, name: string): Promise<boolean> {
    const labels = await api.write("POST", `/issues/${issue}/labels`, { labels: [label] }, listOf(Label));
    return named(labels, name) !== undefined;
  }

  const writes: LabelWrites = {
    labelId,
    async addLabel(issue, name) {
      // By its name, Gitea also finds a label of the organization's that we may not list.
      if (await add(issue, (await find(name))?.id ?? name, name)) return;
      if (await add(issue, await labelId(name), name)) return;
      throw new Refused(`Gitea did not add the label "${name}" to #${issue}.`);
    },
    async removeLabel(issue, name) {
      const labels = await api.find(`/issues/${issue}/labels`, listOf(Label));
      for (const { id } of labels?.filter((label) => isSame(label.name, name)) ?? [])
        await unless([404, 422], api.write("DELETE", `/issues/${issue}/labels/${id}`, undefined, Empty));
    },
    // Gitea could do it in one call only by replacing every label, and with them one that a person has just added.
    async changeLabels({ number }, change) {
      for (const name of change.add) await writes.addLabel(number, name);
      for (const name of change.remove) await writes.removeLabel(number, name);
    },
  };
  return writes;
}

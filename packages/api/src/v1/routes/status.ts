import { ITEM_KINDS, type ItemRow } from "@checkweigh/domain";
import { reposWithPauses } from "@checkweigh/engine";
import { z } from "zod";
import { agentStanding } from "../../views/agent";
import { route, type Call } from "../http/route";
import { itemOf, Repo, Status } from "../shapes/all";

const PAGE = 2000;

export const statusRoutes = [
  route({
    name: "getStatus",
    method: "GET",
    path: "/status",
    role: "viewer",
    summary: "Repositories, agents and items, the latest changed first",
    query: z.strictObject({
      limit: z.coerce.number().int().min(1).optional().describe("Of items. Default: all."),
    }),
    output: Status,
    async handle({ store }, { query }) {
      const cursor = await store.latestCursor();
      const [repos, agents, items] = await Promise.all([
        reposWithPauses(store),
        store.agents(),
        latestItems(store, query.limit),
      ]);
      return {
        cursor,
        repos,
        items: items.map(itemOf),
        agents: agents.map(({ id, item, status }) => ({
          id,
          state:
            status === "paused" || status === "draining"
              ? status
              : item
                ? ("working" as const)
                : ("idle" as const),
          standing: agentStanding({ status, item }),
          repo: item?.repo ?? null,
          issue: item?.number ?? null,
        })),
      };
    },
  }),
  route({
    name: "listRepos",
    method: "GET",
    path: "/repos",
    role: "viewer",
    summary: "The connected repositories",
    output: z.object({
      repos: z.array(Repo),
      disconnected: z.array(z.string()).describe("The names of those that have only a history."),
    }),
    handle: async ({ store }) => ({
      repos: await reposWithPauses(store),
      disconnected: (await store.repos("all")).flatMap(({ name, disconnectedBy }) =>
        disconnectedBy ? name : [],
      ),
    }),
  }),
];

async function latestItems(store: Call["store"], limit = Infinity): Promise<ItemRow[]> {
  // A chore only files an issue, which is listed itself.
  const kinds = ITEM_KINDS.filter((kind) => kind !== "chore");
  let page = await store.items({ kinds, limit: Math.min(limit, PAGE) });
  const rows = [...page.rows];
  while (page.next && rows.length < limit) {
    page = await store.items({ kinds, limit: Math.min(limit - rows.length, PAGE), after: page.next });
    rows.push(...page.rows);
  }
  return rows;
}

const pick = (rows, fields) =>
  rows.map((row) => Object.fromEntries(fields.map((field) => [field, row[field]])));

/** Where everything in a store stands, less wording and other details that a later version may improve. */
export async function statesOf(store) {
  const { rows: items } = await store.items({ limit: 100 });
  const { rows: steps } = await store.steps({ limit: 1000 });
  return {
    cursor: await store.latestCursor(),
    repos: pick(await store.repos(), ["name"]),
    agents: pick(await store.agents(), ["id", "isActive"]),
    items: pick(items, ["id", "title", "stage", "outcome", "waitReason", "agent", "pull"]),
    inbox: pick(await store.inbox(), ["id", "kind", "risk", "step"]),
    steps: pick(steps, ["id", "transition", "risk", "status"]),
    totals: await store.totals(new Date(0).toISOString()),
  };
}

import type { PersonActor, Queries } from "@checkweigh/engine";

type Source = Pick<Queries, "stageCounts" | "stepCounts" | "inbox" | "agents" | "totals">;
type Samples = Record<string, number>;

const EVER = new Date(0).toISOString();

/** Prometheus's text format, for any role. The figures cover all workers, since they come from the database. */
export function createMetricsHandler(
  store: Source,
  authenticate: (request: Request) => Promise<PersonActor | null>,
): (request: Request) => Promise<Response> {
  return async (request) => {
    if (!(await authenticate(request))) {
      return new Response("Send a valid API token as `Authorization: Bearer TOKEN`.\n", {
        status: 401,
        headers: { "www-authenticate": "Bearer" },
      });
    }
    return new Response(await render(store), {
      headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8", "cache-control": "no-store" },
    });
  };
}

async function render(store: Source): Promise<string> {
  const [stages, steps, inbox, agents, totals] = await Promise.all([
    store.stageCounts(),
    store.stepCounts(),
    store.inbox(),
    store.agents(),
    store.totals(EVER),
  ]);
  const kinds: Samples = { approval: 0, diverged: 0, question: 0, proposal: 0, stuck: 0 };
  for (const { kind } of inbox) kinds[kind] = (kinds[kind] ?? 0) + 1;
  const working = agents.filter(({ item }) => item).length;
  return [
    gauge("items", "Items by stage.", labelled("stage", stages)),
    gauge("inbox_entries", "What waits for a person, by kind.", labelled("kind", kinds)),
    gauge("agents", "Agents by state.", labelled("state", { working, idle: agents.length - working })),
    gauge("steps", "Steps by their present status.", labelled("status", steps)),
    gauge("spend_usd", "Dollars that all runs have cost.", { "": totals.usd }),
    gauge("spend_tokens", "Tokens that all runs have used.", { "": totals.tokens }),
  ].join("");
}

function labelled(label: string, samples: Samples): Samples {
  const entries = Object.entries(samples).map(
    ([key, n]) => [`{${label}=${JSON.stringify(key)}}`, n] as const,
  );
  return Object.fromEntries(entries);
}

/** None is a counter: forgetting an item lowers even the totals. */
function gauge(name: string, help: string, samples: Samples): string {
  const metric = `checkweigh_${name}`;
  const lines = Object.entries(samples).map(([labels, value]) => `${metric}${labels} ${value}\n`);
  return `# HELP ${metric} ${help}\n# TYPE ${metric} gauge\n${lines.sort().join("")}`;
}

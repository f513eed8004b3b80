import type { Json, Stack } from "../stack";

/** The reports of the issue's runs that have ended, oldest first. */
export async function reportsOf(stack: Stack, issue: number): Promise<Json[]> {
  const reports: Json[] = [];
  for (let after = 0; ;) {
    const { events, cursor } = await stack.api(`/events?after=${after}&limit=1000`);
    if (events.length === 0) return reports;
    for (const { stream, type, data } of events)
      if (stream === `issue:${stack.repo}:${issue}` && type === "run.ended") reports.push(data.report);
    after = cursor;
  }
}

/** The entries of one run's transcript, as the dashboard reads them. Runs count from 1. */
export async function transcriptOf(stack: Stack, issue: number, count: number): Promise<Json[]> {
  const steps = JSON.stringify(await stack.api(`/items/${stack.repo}/${issue}/steps`));
  const [run] = new RegExp(`\\w+-r${count}\\b`).exec(steps) ?? [];
  const input = encodeURIComponent(JSON.stringify({ run }));
  const reply = await fetch(`${stack.dashboardUrl}/api/trpc/agents.transcript?input=${input}`, {
    headers: { authorization: `Bearer ${stack.apiToken}` },
  });
  const body: Json = await reply.json();
  if (!reply.ok) throw new Error(`The transcript of ${run} cannot be read: ${JSON.stringify(body)}`);
  return body.result.data;
}

import type { ItemRow, Step } from "@checkweigh/domain";
import type { Settings } from "@checkweigh/engine";

type TemporalUi = Pick<Settings, "TEMPORAL_UI_URL" | "TEMPORAL_NAMESPACE">;

/** The run that took this step. A step that an earlier release stored names none, so it gets the list of runs. */
export function stepWorkflowUrl(item: string, step: Step | undefined, settings: TemporalUi): string | null {
  const run = step?.input.workflowRun;
  const path = run
    ? `/${encodeURIComponent(item)}/${encodeURIComponent(run)}`
    : `?query=${encodeURIComponent(`WorkflowId=${JSON.stringify(item)}`)}`;
  return workflowsUrl(settings, path);
}

/** A wake-up after an item's end starts a run with nothing to do, so a finished item links to the run of its last step. */
export function itemWorkflowUrl(
  item: ItemRow,
  lastStep: Step | undefined,
  settings: TemporalUi,
): string | null {
  return item.outcome
    ? stepWorkflowUrl(item.id, lastStep, settings)
    : workflowsUrl(settings, `/${encodeURIComponent(item.id)}`);
}

function workflowsUrl({ TEMPORAL_UI_URL, TEMPORAL_NAMESPACE }: TemporalUi, rest: string): string | null {
  const base = TEMPORAL_UI_URL?.replace(/\/+$/, "");
  return base ? `${base}/namespaces/${encodeURIComponent(TEMPORAL_NAMESPACE)}/workflows${rest}` : null;
}

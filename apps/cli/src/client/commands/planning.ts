import { readTextFile } from "../../files/read-text";
import { parseRepo, parseSince } from "../arguments";
import type { DecisionSummary, DryRun, Plan, WhatIf } from "../server/replies";
import { nameOf } from "../terminal/tables";
import { counted } from "../terminal/text";
import { chosenItem, chosenRepo, type Context } from "./context";

export async function plan(context: Context): Promise<void> {
  const { name, path } = await chosenItem(context);
  const next = await context.server.call<DryRun>("GET", `${path}/plan`);
  context.show(next, () => {
    if (next.kind === "plan") return [`${name}: ${next.plan.summary}`, ...planLines(next.plan)];
    return [next.kind === "wait" ? `${name} waits. ${next.summary}` : `${name}: nothing to do.`];
  });
}

function planLines({ commands, notes, risk, reasons, canRun, outcomes, confidence }: Plan): string[] {
  const section = (heading: string, lines: string[]): string[] => [
    "",
    heading,
    ...lines.map((line) => `  ${line}`),
  ];
  return [
    ...section(
      "Commands",
      commands.map(({ description }, index) => `${index + 1}. ${description}`),
    ),
    ...(notes.length > 0 ? section("Notes", notes) : []),
    ...section(
      `Risk: ${risk}${canRun ? "" : ". It cannot run, whoever approves it."}`,
      reasons.map((one) => `${one.message} (${one.risk})`),
    ),
    ...outcomes.flatMap((tree, index) => section(index === 0 ? "Prediction" : "or", fieldsOf(tree, ""))),
    ...(confidence === null ? [] : ["", `Confidence: ${Math.round(confidence * 100)}%`]),
  ];
}

function fieldsOf(value: unknown, path: string): string[] {
  const isObject = (one: unknown): one is object => typeof one === "object" && one !== null;
  if (!isObject(value) || (Array.isArray(value) && !value.some(isObject)))
    return [`${path}: ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, inner]) =>
    fieldsOf(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key),
  );
}

export async function propose({ server, args, options, show }: Context): Promise<void> {
  const body = { repo: await chosenRepo(server, options.repo), objective: args.join(" ") };
  const filed = await server.call<{ repo: string; issue: number; url: string }>("POST", "/proposals", {
    body,
  });
  show(filed, () => [`Filed ${nameOf(filed)}, and an agent will draft its proposal: ${filed.url}`]);
}

export async function whatIf({ server, args: [file = ""], options, show }: Context): Promise<void> {
  const body = {
    policy: await readTextFile(file),
    repo: options.repo === undefined ? undefined : parseRepo(options.repo),
    since: options.since === undefined ? undefined : parseSince(options.since, Date.now()),
  };
  const reply = await server.call<WhatIf>("POST", "/what-if", { body });
  const brief = ({ effect, risk, summary }: DecisionSummary): string =>
    `${effect}${risk ? ` (${risk})` : ""}: ${summary}`;
  show(reply, () => [
    ...reply.changed.flatMap((change) => [
      `${nameOf(change)}${change.issue === null ? " train or revert" : ""}  ${change.plannedAt}`,
      `  then       ${brief(change.was)}`,
      `  with this  ${brief(change.wouldBe)}`,
      "",
    ]),
    `${reply.changed.length} of ${counted(reply.steps, "step")} would differ.`,
  ]);
}

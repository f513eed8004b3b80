import { FEATURE_NAMES, type Capabilities } from "../../words/snapshot/capabilities";
import { neutraliseFor } from "../../words/text/neutralise";
import type { Finding } from "../risk/risk";
import { describeCommand, featureNeededBy, isOptional, type Command } from "./catalog";

/** The fields in which a command carries text for the forge to publish. */
const TEXT_FIELDS = ["title", "body", "message"];

export interface FittedCommands {
  commands: Command[];
  /** One for each optional command that was left out. */
  notes: string[];
  /** One for each other command that the forge cannot carry out. No approval lets such a plan run. */
  findings: Finding[];
}

/** Every plan passes through here, so a planner that forgets a capability fails closed. */
export function fitToForge(commands: Command[], capabilities: Capabilities): FittedCommands {
  const fitted: FittedCommands = { commands: [], notes: [], findings: [] };
  for (const command of commands) {
    const obstacle = obstacleTo(command, capabilities);
    if (obstacle && isOptional(command)) {
      fitted.notes.push(`${obstacle}, so this is left out: ${describeCommand(command)}.`);
      continue;
    }
    if (obstacle) {
      const message = `${obstacle}, so this cannot be done: ${describeCommand(command)}.`;
      fitted.findings.push({ code: "unsupported", risk: "critical", fatal: true, message });
    }
    fitted.commands.push(withSafeTexts(command, capabilities));
  }
  return fitted;
}

function obstacleTo(command: Command, capabilities: Capabilities): string | null {
  const feature = featureNeededBy(command);
  if (!feature || capabilities[feature]) return null;
  const setting = capabilities.switchedOff?.[feature];
  return setting
    ? `“${setting}” is off in the repository's settings`
    : `The forge has no ${FEATURE_NAMES[feature]}`;
}

function withSafeTexts(command: Command, { closing }: Capabilities): Command {
  const texts = Object.entries(command).flatMap(([field, value]) =>
    TEXT_FIELDS.includes(field) && typeof value === "string"
      ? [[field, neutraliseFor(closing, value)] as const]
      : [],
  );
  return { ...command, ...Object.fromEntries(texts) };
}

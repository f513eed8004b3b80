import { findCargo, findGo } from "./compiled";
import { findMake } from "./make";
import { findNode } from "./node";
import type { Finding, Project } from "./project";
import { findPython } from "./python";

export interface Draft extends Pick<Finding, "sources" | "setup" | "tests" | "notes"> {
  yaml: string;
}

/** A policy that sets only `setup` and `tests`, and offers the rest in comments. Throws `InputError`. */
export async function draftPolicy(project: Project): Promise<Draft> {
  const languages = [await findNode(project), await findPython(project), findGo(project), findCargo(project)];
  const hasTests = languages.some((finding) => finding?.tests.length);
  const findings = [...languages, await findMake(project, hasTests)].filter((finding) => finding !== null);
  const all = (key: Exclude<keyof Finding, "registry">): string[] => findings.flatMap((one) => one[key]);
  const [sources, setup, tests, notes] = [all("sources"), all("setup"), all("tests"), all("notes")];
  if (tests.length === 0)
    notes.push("No test command was found. Until you add one, nothing is tested or proven.");
  const registries = findings.flatMap(({ registry }) => registry ?? []);

  const sections = [
    [
      `# Checkweigh's policy for this repository${sources.length > 0 ? `, drafted from ${sources.join(", ")}` : ""}.`,
      "# It counts once it is on the default branch. `checkweigh config .checkweigh.yml` checks it, and shows every key.",
      ...notes.map((note) => `# ${note}`),
    ],
    ["# Prepares a workspace. Only these commands get the repository's secrets.", ...listOf("setup", setup)],
    [
      "# Must pass in a fresh clone of the change before it is handed over for review.",
      ...listOf("tests", tests),
      ...all("checks").map((command) => `  # - ${JSON.stringify(command)}`),
    ],
    offer("Formats an agent's change before it is tested.", listOf("format", all("format"))),
    offer("Seals the sandbox: programs then reach only these registries and hosts.", [
      `network: { allow: [${registries.join(", ")}] }`,
    ]),
    offer("A change to these paths needs an admin's approval.", ['protectedPaths: ["migrations/**"]']),
    offer("With high, a person approves each merge. With low, none is asked.", ["risk: { merge: high }"]),
    offer("Records plans and writes nothing, for a first look.", ["shadow: true"]),
  ];
  return {
    sources,
    setup,
    tests,
    notes,
    yaml: `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`,
  };
}

/** A JSON string is a YAML string too. A key with no value takes its default, and a line can be added below it. */
function listOf(key: string, commands: string[]): string[] {
  return [`${key}:`, ...commands.map((command) => `  - ${JSON.stringify(command)}`)];
}

function offer(explanation: string, lines: string[]): string[] {
  return [explanation, ...lines].map((line) => `# ${line}`);
}

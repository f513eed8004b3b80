import { z } from "zod";
import { Glob, list, minutes, Text } from "./schema-parts";

export const FILES_PLACEHOLDER = "{files}";

/** Inside quotes the names could reach a second shell, which would run them. */
function takesFilesAsWords(command: string): boolean {
  const quoted = command.match(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs) ?? [];
  return command.includes(FILES_PLACEHOLDER) && !quoted.some((part) => part.includes(FILES_PLACEHOLDER));
}

const Settings = z.strictObject({
  testFiles: list(Glob, "Globs of the files that are tests, in place of the usual names and folders."),
  quickTests: Text.max(2000)
    .refine(takesFilesAsWords, `must hold ${FILES_PLACEHOLDER}, outside any quotes`)
    .nullable()
    .default(null)
    .describe(`A shell command that runs only the changed test files, which replace ${FILES_PLACEHOLDER}.`),
  junit: Text.max(256)
    .refine(
      (path) => !/^\/|\/$|[\0*]/.test(path) && !path.split("/").includes(".."),
      "must be one file inside the repository, such as reports/junit.xml",
    )
    .nullable()
    .default(null)
    .describe("The JUnit report that the tests write, so that single tests can be named."),
  minutes: minutes(10, "The time for one proof, set-up included."),
  require: z
    .boolean()
    .default(false)
    .describe("Sends a change that is not proven back to its agent, twice at most. Then a person decides."),
});

export type ProofSettings = z.output<typeof Settings>;

export const Proof = z
  .union([Settings, z.boolean()])
  .prefault({})
  .transform((proof): ProofSettings | false => (proof === true ? Settings.parse({}) : proof))
  .describe("How a change's tests are themselves tested. false turns that off.");

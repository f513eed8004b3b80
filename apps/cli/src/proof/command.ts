import type { Command } from "commander";
import type { ProofOptions } from "./proof";

export function registerProofCommand(program: Command): void {
  program
    .command("proof")
    .description("Test the tests of HEAD against a base, in a temporary copy; exit 0 only if proven")
    .requiredOption("--base <rev>", "the branch or commit that HEAD would merge into, whose policy applies")
    .option("--json", "print the report as JSON")
    .option("--no-sandbox", "run set-up and the tests unconfined, as your user")
    .action(async (options: ProofOptions) => {
      process.exitCode = await (await import("./proof")).printProof(options);
    });
}

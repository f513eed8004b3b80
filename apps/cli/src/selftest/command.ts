import { Option, type Command } from "commander";
import { text } from "../stack/commands";
import type { SelftestOptions } from "./environment";

export function registerSelftestCommand(program: Command): void {
  const gitea = new Option("--gitea-url <url>", "the root of a Gitea or Forgejo server (default: GITEA_URL)");
  program
    .command("selftest")
    .description("Test Checkweigh against a live forge, by writing to a scratch repository there")
    .requiredOption(
      "--repo <owner/name>",
      "a new repository with only a README, or one that it has used",
      text,
    )
    .addOption(gitea.argParser(text).conflicts("githubUrl"))
    .option("--github-url <url>", "the REST API's base URL (default: GITHUB_API_URL, or github.com's)", text)
    .option("--json", "print the report as JSON")
    .action(async (options: SelftestOptions) => {
      process.exitCode = await (await import("./selftest")).selftest(options);
    });
}

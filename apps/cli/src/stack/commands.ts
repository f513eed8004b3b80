import { InvalidArgumentError, Option, type Command } from "commander";
import { defaultPort, type DemoOptions, type StartOptions } from "./options";

/** Each action imports its code when it runs, so other commands do not pay for it. */
export function registerStackCommands(program: Command): void {
  const demo = program
    .command("demo")
    .description("run everything against a simulated GitHub, with no account or key")
    .option("--repo <dir>", "serve a copy of this git repository, with no issues", text)
    .option("--data <dir>", "keep the data here, and resume from it (default: a temporary folder)", text)
    .option("--notify", "send notifications to CHECKWEIGH_SLACK_URL and CHECKWEIGH_NOTIFY_URL");
  addStackOptions(demo).action(async (options: DemoOptions) => (await import("./demo")).demo(options));

  const start = program
    .command("start")
    .description("run against GitHub or Gitea; with no credential, the login link leads to set-up")
    .option("--repo <owner/name>", "a repository to work on; repeatable, and remembered", collect)
    .option("--github-url <url>", "the REST API's base URL (default: GITHUB_API_URL, or github.com's)", text)
    .addOption(giteaUrlOption())
    .option("--data <dir>", "the data folder (default: ~/.local/share/checkweigh)", text)
    .option("--host <address>", "the address that the dashboard listens on", text, "127.0.0.1");
  addStackOptions(start).action(async (options: StartOptions) => (await import("./start")).start(options));

  program
    .command("login-link")
    .description("print a fresh login link for the Checkweigh that runs on this machine")
    .option("--data <dir>", "its data folder (default: that of the last one started)", text)
    .option("--token", "also print the admin's API token")
    .option("--json", "print {loginUrl}, and apiToken with --token")
    .action(async (options: { data?: string; token?: boolean; json?: boolean }) =>
      (await import("./login-link")).loginLink(options),
    );
}

export function giteaUrlOption(): Option {
  return new Option(
    "--gitea-url <url>",
    "the root of a Gitea or Forgejo server (default: GITEA_URL, or the data folder's)",
  )
    .argParser(text)
    .conflicts("githubUrl");
}

export function withRunnerOptions(command: Command): Command {
  const runner = new Option(
    "--runner <name>",
    "the default runner: claude, codex, pi, gemini, opencode or one in CHECKWEIGH_RUNNERS",
  );
  return command
    .addOption(runner.argParser((name) => text(name).toLowerCase()).conflicts("runnerCommand"))
    .option("--runner-command <command>", "use this shell command as the agent", text);
}

function addStackOptions(command: Command): Command {
  return withRunnerOptions(command)
    .option(
      "--agents <n>",
      "how many agents work at once; 0 leaves the queue to people (default: 3)",
      wholeNumber(0, 900),
    )
    .option(
      "--port <n>",
      `the dashboard's port; 0 picks a free one (default: ${defaultPort})`,
      wholeNumber(0, 65535),
    )
    .option("--no-sandbox", "run agents with all of this user's access")
    .option("--json", "print one line of JSON once ready");
}

export function text(value: string): string {
  if (!value.trim()) throw new InvalidArgumentError("It must not be empty.");
  return value;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, text(value)];
}

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value.trim()) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

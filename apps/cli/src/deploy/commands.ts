import { Option, type Command } from "commander";
import { collect, giteaUrlOption, text, wholeNumber, withRunnerOptions } from "../stack/commands";
import { defaultPort } from "../stack/options";
import type { DataOptions, DoctorOptions, WebOptions, WorkerOptions } from "./options";

const LAST_STARTED = "that of the running server that you started last, or else ";

const dataOption = (otherwise = ""): Option =>
  new Option("--data <dir>", `the data folder (default: ${otherwise}~/.local/share/checkweigh)`).argParser(
    text,
  );

/** Each action imports its code when it runs, so other commands do not pay for it. */
export function registerDeployCommands(program: Command): void {
  const worker = program
    .command("worker")
    .description("run one worker, on the Postgres and Temporal of DATABASE_URL and TEMPORAL_ADDRESS")
    .addOption(dataOption());
  withRunnerOptions(worker)
    .option("--health-port <n>", "serve /health on this port of loopback", wholeNumber(1, 65535))
    .option("--no-sandbox", "run agents with all of this user's access")
    .option("--json", "changes nothing: its log is always JSON")
    .action(async (options: WorkerOptions) => (await import("./worker")).worker(options));

  const web = program
    .command("web")
    .description("run only the dashboard and the API, on the Postgres of DATABASE_URL")
    .addOption(dataOption());
  withRunnerOptions(web)
    .option("--host <address>", "the address to listen on", text, "127.0.0.1")
    .option("--port <n>", "the port to listen on", wholeNumber(1, 65535), defaultPort)
    .option("--json", "changes nothing: its log is always JSON")
    .action(async (options: WebOptions) => (await import("./web")).web({ ...options, sandbox: true }));

  program
    .command("migrate")
    .description("bring the database of DATABASE_URL up to this version")
    .option("--json", "print {applied}")
    .action(async (options: DataOptions) => (await import("./migrate")).migrateDatabase(options));

  program
    .command("backup")
    .description("write the database and its secret to one file, whether Checkweigh runs or not")
    .argument("<file>", "the file to write", text)
    .addOption(dataOption(LAST_STARTED))
    .option("--json", "print {file, rows}")
    .action(async (file: string, options: DataOptions) =>
      (await import("../backup/backup")).backup(file, options),
    );

  program
    .command("restore")
    .description("load a backup into a new data folder, or the empty database of DATABASE_URL")
    .argument("<file>", "a file that `backup` wrote", text)
    .addOption(dataOption())
    .option("--json", "print {rows}")
    .action(async (file: string, options: DataOptions) =>
      (await import("../backup/restore")).restore(file, options),
    );

  program
    .command("doctor")
    .description("check each part, and say how to mend what is broken")
    .option("--repo <owner/name>", "also check this repository; repeatable", collect)
    .option("--github-url <url>", "the REST API's base URL (default: GITHUB_API_URL, or github.com's)", text)
    .addOption(giteaUrlOption())
    .addOption(dataOption(LAST_STARTED))
    .option("--no-sandbox", "expect no sandbox")
    .option("--json", "print {ok, checks: [{part, status, detail}]}")
    .action(async (options: DoctorOptions) => (await import("../doctor/doctor")).doctor(options));
}

import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Mask, messageOf, Refused, type Settings } from "@checkweigh/engine";
import { connectionOf } from "@checkweigh/forges";
import { MARK, runSelftest, whyRefused, type Result } from "@checkweigh/selftest";
import { removeWhenOrphaned } from "@checkweigh/supervisor";
import { createWorkspace, removeAll } from "@checkweigh/workspace";
import { printError, printJson, printLines } from "../client/terminal/text";
import { checkForge } from "../stack/check-forge";
import { checkSettings, type Environment } from "../stack/environment";
import { checkPrerequisites } from "../stack/prerequisites";
import { UsageError } from "../usage-error";
import { mayWrite } from "./consent";
import { selftestEnvironment, type SelftestOptions } from "./environment";
import { footOf, headOf, linesOf, type Report } from "./report";
import { withStack } from "./stack";
import { listenForStops } from "./stops";
import { readVersions } from "./versions";

interface Request {
  env: Environment;
  settings: Settings;
  token: string;
  /** All that is printed goes through it. */
  mask: Mask;
  json: boolean;
}

const LABEL = { name: MARK, color: "ededed", description: "Made by checkweigh selftest" };

/** Returns the exit code. */
export async function selftest(options: SelftestOptions): Promise<number> {
  const env = selftestEnvironment(options);
  const settings = checkSettings(env);
  const token = tokenOf(settings);
  checkPrerequisites();
  const mask = new Mask();
  // The second is what git's header holds, in base64.
  mask.add([token, `x-access-token:${token}`]);

  const dir = await realpath(await mkdtemp(join(tmpdir(), "checkweigh-selftest-")));
  const callOffRemoval = removeWhenOrphaned(dir);
  try {
    return await testIn(dir, { env, settings, token, mask, json: options.json ?? false });
  } catch (error) {
    printError(mask.text(messageOf(error)));
    return error instanceof UsageError ? 2 : 1;
  } finally {
    await removeAll(dir);
    callOffRemoval();
  }
}

function tokenOf({ credential, GITEA_URL }: Settings): string {
  if (credential?.kind === "token") return credential.token;
  const variable = GITEA_URL ? "GITEA_TOKEN" : "GITHUB_TOKEN";
  throw new UsageError(`Set ${variable} to a token that may write to the scratch repository.`);
}

async function testIn(dir: string, { env, settings, token, mask, json }: Request): Promise<number> {
  const [repo = ""] = settings.CHECKWEIGH_REPOS;
  const { forge, setup } = connectionOf(settings);
  const workspace = createWorkspace({ root: join(dir, "cases"), signingKey: null, diskLimitBytes: Infinity });
  const { name, login } = await inspect({ forge, workspace, name: repo }, settings);
  const head = { forge: describe(settings), repo: name, versions: await readVersions(settings, token) };
  if (!(await mayWrite(name, head.forge, login))) {
    printError("Nothing was written.");
    return 1;
  }

  // A token's scopes show only when it writes, and without them nearly every case would fail.
  await setup.ensureLabels({ kind: "token", token }, name, [LABEL]).catch((error: unknown) => {
    throw error instanceof Refused ? new UsageError(error.message) : error;
  });

  const notice = (text: string) => printError(mask.text(text));
  // With --json, standard error shows the progress.
  const print = (lines: string[]) =>
    json ? lines.forEach(notice) : printLines(lines.map((line) => mask.text(line)));
  const stops = listenForStops();
  stops.cases.addEventListener("abort", () => notice("Stopping. Press Ctrl-C again to skip the clean-up."));
  print(headOf(head));
  const onResult = (result: Result) => print(linesOf(result));
  // The worker names its items after the repository, so it gets the spelling that the cases use.
  const parts = {
    dir,
    env: { ...env, CHECKWEIGH_REPOS: name },
    forge,
    workspace,
    signal: stops.cases,
    report: notice,
  };
  const { results, notRemoved } = await withStack(parts, (stack) =>
    runSelftest({ ...stack, repo: name, stops, onResult, onNotice: notice }),
  ).catch((error: unknown) => {
    // Once a case has begun, a stop ends in a report.
    throw stops.cases.aborted ? new Error("Stopped before anything was written.") : error;
  });

  const stopped = stops.cases.aborted;
  const ok = !stopped && notRemoved.length === 0 && results.every(({ status }) => status !== "failed");
  const report: Report = { ok, stopped, ...head, results, notRemoved };
  print(footOf(report));
  if (json) printJson(mask.value(report));
  return ok ? 0 : 1;
}

/** Only reads. Returns the repository's name as the forge spells it, and the token's account. */
async function inspect(target: Parameters<typeof whyRefused>[0], settings: Settings) {
  try {
    await checkForge(settings);
    const refusal = await whyRefused(target);
    if (refusal) throw new Error(refusal);
    const repo = target.forge.repo(target.name);
    return { name: (await repo.readRepository()).name, login: (await repo.readAccount()).name };
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function describe({ GITEA_URL, GITHUB_API_URL }: Settings): string {
  return GITEA_URL ? `Gitea at ${GITEA_URL}` : `GitHub at ${new URL(GITHUB_API_URL).host}`;
}

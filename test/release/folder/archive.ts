import { generateKeyPairSync } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../e2e/project/checkout";
import { succeed } from "../../e2e/shipping/programs";
import { dumpDatabase, refuseLeaks } from "../../e2e/shipping/recording";
import type { Stack } from "../../e2e/stack";
import { Journal } from "../../../packages/github-sim/src/state/journal";
import { startPostgres, withConnection } from "../../../packages/supervisor/src/index";

export const ARCHIVE = "data.tar.gz";
export const SECRET = "this-is-no-secret-it-is-only-for-tests";

/** The rest of a data folder is caches, logs, ports and credentials, which a start makes again. */
const KEPT = ["mode", "secret", "demo-repository", "github", "temporal"];
/** These hold a host name or credentials. */
const LEFT_EMPTY = ["workers", "sessions", "verifications", "api_tokens"];
const DUMP = "database.sql";

/** Stops the stack as a power cut would, so that its runs are still in progress, and packs its data folder. */
export async function pack(stack: Stack, file: string, release: string): Promise<void> {
  process.kill(stack.pids.worker, "SIGSTOP");
  const { databaseUrl } = JSON.parse(readFileSync(join(stack.dataDir, "instance.json"), "utf8"));
  const folder = temporaryFolder();
  writeFileSync(join(folder, DUMP), await dumpDatabase(databaseUrl, LEFT_EMPTY));
  await stack.stop();

  for (const name of KEPT) cpSync(join(stack.dataDir, name), join(folder, name), { recursive: true });
  setSimulatorKey(folder, "");
  await compactTemporal(join(folder, "temporal/temporal.db"), stack.dataDir);
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!statSync(join(folder, name)).isFile()) continue;
    refuseLeaks(name, readFileSync(join(folder, name)), [release, "PRIVATE KEY", "ghp_", "ghs_"]);
  }
  await succeed(["tar", "-czf", file, "--numeric-owner", "-C", folder, "."], {});
}

/** Makes a data folder as the release left it, in this machine's Postgres and with nothing migrated. */
export async function unpack(file: string): Promise<string> {
  const dir = temporaryFolder();
  await succeed(["tar", "-xzf", file, "--no-same-owner", "-C", dir], {});
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  setSimulatorKey(dir, String(privateKey.export({ type: "pkcs1", format: "pem" })));

  const postgres = await startPostgres({ dir });
  try {
    await withConnection(postgres.url, (client) => client.query(readFileSync(join(dir, DUMP), "utf8")));
  } finally {
    await postgres.stop();
  }
  rmSync(join(dir, DUMP));
  return dir;
}

/** Replaces the simulated App's key, and drops the tokens and the webhook, which the demo makes again. */
function setSimulatorKey(dir: string, privateKey: string): void {
  const path = join(dir, "github/journal.jsonl");
  const lines = [...new Journal(path).records]
    .filter(([key]) => !key.startsWith("token/"))
    .map(([key, json]) => {
      if (!key.startsWith("settings/")) return [key, json];
      const settings = JSON.parse(json);
      return [key, JSON.stringify({ ...settings, app: { ...settings.app, privateKey }, webhook: undefined })];
    });
  writeFileSync(path, lines.map((record) => `${JSON.stringify([record])}\n`).join(""));
}

/** Temporal notes the path of its own file, inside a record whose length must not change. */
async function compactTemporal(file: string, dataDir: string): Promise<void> {
  await succeed(["sqlite3", file, "pragma journal_mode = delete; vacuum"], {});
  writeFileSync(file, readFileSync(file, "latin1").replaceAll(dataDir, "_".repeat(dataDir.length)), "latin1");
}

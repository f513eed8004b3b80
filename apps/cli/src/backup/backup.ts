import { clusterVersion, withSnapshot } from "@checkweigh/supervisor";
import type { DataOptions } from "../deploy/options";
import { defaultDataDir } from "../stack/data-folder";
import { UsageError } from "../usage-error";
import { writeBackup } from "./file";
import { findDataDir, runningInstance, savedSecret, withEmbeddedDatabase } from "./places";

export async function backup(file: string, { data, json }: DataOptions): Promise<void> {
  const dir = findDataDir(data);
  const { DATABASE_URL, CHECKWEIGH_SECRET } = process.env;
  const instance = DATABASE_URL ? undefined : await runningInstance(dir);
  const url = DATABASE_URL || instance?.databaseUrl;
  if (!url && !clusterVersion(dir))
    throw new UsageError(`${dir} holds no database. Pass another --data, or set DATABASE_URL.`);
  // The server that was started last need not be the one that DATABASE_URL belongs to.
  const ownDir = DATABASE_URL && !data && !process.env.CHECKWEIGH_DATA ? defaultDataDir() : dir;
  const secret = instance?.secret || CHECKWEIGH_SECRET || savedSecret(ownDir);
  if (!secret)
    throw new UsageError(
      "Set CHECKWEIGH_SECRET to the server's. Without it, the stored secrets could not be restored.",
    );

  const write = (from: string): Promise<number> =>
    withSnapshot(from, ({ migrations, rows }) => {
      if (migrations.length === 0)
        throw new UsageError("That database is not a Checkweigh's. Check DATABASE_URL.");
      return writeBackup(file, { secret, migrations }, rows);
    });
  const rows = await (url ? write(url) : withEmbeddedDatabase(dir, write));
  console.log(
    json
      ? JSON.stringify({ file, rows })
      : `Wrote ${rows} rows to ${file}, from ${DATABASE_URL ? "DATABASE_URL" : dir}. It holds the server's secret: keep it private.`,
  );
}

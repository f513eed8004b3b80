import { join } from "node:path";
import { loadSnapshot, writePrivate } from "@checkweigh/supervisor";
import type { DataOptions } from "../deploy/options";
import { claimDataDir, defaultDataDir } from "../stack/data-folder";
import { layout } from "../stack/layout";
import { UsageError } from "../usage-error";
import { checkBackup, readBackup } from "./file";
import { savedSecret, withEmbeddedDatabase } from "./places";

export async function restore(file: string, { data = defaultDataDir(), json }: DataOptions): Promise<void> {
  const { DATABASE_URL, CHECKWEIGH_SECRET } = process.env;
  const { secret, migrations } = await checkBackup(file);
  if (CHECKWEIGH_SECRET && CHECKWEIGH_SECRET !== secret) {
    throw new UsageError(
      "CHECKWEIGH_SECRET is not the backup's, so its stored secrets would not open. Unset it, or set it to `secret` in the backup's first line.",
    );
  }
  if (!CHECKWEIGH_SECRET && (savedSecret(data) ?? secret) !== secret)
    throw new Error(
      `${data} is not empty: it holds another Checkweigh's secret. Pass a new folder as --data.`,
    );

  const load = (url: string): Promise<number> =>
    loadSnapshot(url, { migrations, rows: readBackup(file) }, layout.migrations);
  const needsFolder = !DATABASE_URL || !CHECKWEIGH_SECRET;
  const dir = needsFolder ? claimDataDir(data, "start") : data;
  const rows = await (DATABASE_URL ? load(DATABASE_URL) : withEmbeddedDatabase(dir, load));
  if (needsFolder) writePrivate(join(dir, "secret"), secret);
  console.log(
    json
      ? JSON.stringify({ rows })
      : `Restored ${rows} rows. Stop the Checkweigh that they came from before you start this one.`,
  );
}

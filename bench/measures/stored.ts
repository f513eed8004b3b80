import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPO } from "../stack/github";
import { withRig, type Rig } from "../stack/rig";
import { round } from "../statistics";

const COMMENTS = 500;
const COMMENT_LENGTH = 2000;

/** What the database holds for one issue with a long conversation, once it is merged. */
export function measureStored(comments = COMMENTS): Promise<object> {
  return withRig({}, async (rig) => {
    const [issue = 0] = await rig.file(1);
    for (const body of prose(comments)) await rig.post(`${REPO}/issues/${issue}/comments`, { body });
    await rig.sim.idle();
    await rig.label(issue);
    await rig.untilFinished(1);

    const byTable = await bytesByTable(rig);
    const total = Object.values(byTable).reduce((sum, bytes) => sum + bytes, 0);
    return { storedMb: Math.round(total / 1e4) / 100, stored: { comments, kbByTable: inKb(byTable) } };
  });
}

/** The manual's text, since a line that is repeated would compress to nothing. */
function prose(count: number): string[] {
  const folder = join(import.meta.dirname, "../../docs");
  const pages = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".md"),
  );
  const text = pages
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join(" ")
    .replace(/[\s|-]{2,}|\s/g, " ");
  return Array.from({ length: count }, (_, index) => {
    const start = (index * COMMENT_LENGTH) % (text.length - COMMENT_LENGTH);
    return `Remark ${index}: ${text.slice(start, start + COMMENT_LENGTH)}`;
  });
}

/** The length of each table's content, before any compression by Postgres itself. The database holds this one issue. */
async function bytesByTable({ store }: Rig): Promise<Record<string, number>> {
  const columns = {
    blobs: "bytes",
    events: "payload",
    checkpoints: "state",
    items: "data",
    steps: "data",
    runs: "data",
    transcript_lines: "data",
  };
  const sizes: Record<string, number> = {};
  for (const [table, column] of Object.entries(columns)) {
    const [row] = await store.prisma.$queryRawUnsafe<{ bytes: bigint | null }[]>(
      `SELECT sum(octet_length(${column})) AS bytes FROM ${table}`,
    );
    sizes[table] = Number(row?.bytes ?? 0);
  }
  return sizes;
}

function inKb(sizes: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(sizes).map(([table, bytes]) => [table, round(bytes / 1000)]));
}

import type { Audit, ForgeMemory, Maintenance, Queries, Store } from "@checkweigh/engine";
import { audit } from "./audit/audit";
import { connect } from "./database/connect";
import { Listener } from "./database/listener";
import { reportingOutages } from "./database/outage";
import { blobs } from "./files/blobs";
import { transcripts } from "./files/transcripts";
import type { PrismaClient } from "./generated/client";
import { feed } from "./log/feed";
import { streams } from "./log/streams";
import { deleteItem } from "./maintenance/delete-item";
import { exportLog } from "./maintenance/export";
import { importLog } from "./maintenance/import";
import { rebuild, rebuildOutdated } from "./maintenance/rebuild";
import { people } from "./people/people";
import { outbox } from "./queue/outbox";
import { pacing } from "./queue/pacing";
import { queue } from "./queue/queue";
import { workers } from "./queue/workers";
import { repositories } from "./repositories/repositories";
import { secrets } from "./repositories/secrets";
import { servedForge } from "./repositories/served-forge";
import { diffQueries } from "./screens/diffs";
import { inboxQueries } from "./screens/inbox";
import { insightQueries } from "./screens/insights";
import { itemQueries } from "./screens/items";
import { offerQueries } from "./screens/offers";
import { stepQueries } from "./screens/steps";

export interface StoreOptions {
  url: string;
  /** The key for repositories' secrets is derived from it. */
  secret: string;
}

export interface PostgresStore extends Store, Audit, Queries, Maintenance, ForgeMemory {
  prisma: PrismaClient;
  /** Throws `Unavailable` unless the database answers. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

/** Connects on first use. */
export function createStore({ url, secret }: StoreOptions): PostgresStore {
  const prisma = connect(url);
  const listener = new Listener(url);
  return {
    ...reportingOutages({
      ...streams(prisma),
      ...feed(prisma, listener),
      ...blobs(prisma),
      ...transcripts(prisma),
      ...outbox(prisma),
      ...queue(prisma),
      ...pacing(prisma),
      ...workers(prisma),
      ...repositories(prisma),
      ...people(prisma),
      ...audit(prisma),
      ...secrets(prisma, secret),
      ...servedForge(prisma),
      ...inboxQueries(prisma),
      ...itemQueries(prisma),
      ...stepQueries(prisma),
      ...diffQueries(prisma),
      ...insightQueries(prisma),
      ...offerQueries(prisma),
      rebuild: () => rebuild(prisma),
      rebuildOutdated: () => rebuildOutdated(prisma),
      importLog: (lines: AsyncIterable<string>) => importLog(prisma, lines),
      deleteItem: (id: string) => deleteItem(prisma, id),
      ping: async () => void (await prisma.$queryRaw`SELECT 1`),
    }),
    exportLog: () => exportLog(prisma),
    prisma,
    async close() {
      await listener.close();
      await prisma.$disconnect();
    },
  };
}

import { PrismaPg } from "@prisma/adapter-pg";
import { PrismaClient, type Prisma } from "../generated/client";

/** The client, or one of its transactions. */
export type Database = Prisma.TransactionClient;

export const CONNECTION = {
  connectionTimeoutMillis: 15_000,
  keepAlive: true,
  keepAliveInitialDelayMillis: 10_000,
};

export function connect(url: string): PrismaClient {
  // The adapter writes times without a zone. JIT costs more than any query here.
  const options = "-c TimeZone=UTC -c jit=off";
  const adapter = new PrismaPg({ ...CONNECTION, connectionString: url, options, idleTimeoutMillis: 60_000 });
  return new PrismaClient({
    adapter,
    errorFormat: "minimal",
    transactionOptions: { maxWait: CONNECTION.connectionTimeoutMillis, timeout: 120_000 },
  });
}

import type { Store } from "@checkweigh/engine";
import type { PrismaClient } from "../generated/client";

const LOCK = 72707370;

export function pacing(db: PrismaClient): Pick<Store, "admitWrites"> {
  return {
    admitWrites: (count, limits, now) =>
      db.$transaction(async (tx) => {
        await tx.$executeRaw`SELECT pg_advisory_xact_lock(${LOCK})`;
        const nowMs = Date.parse(now);
        await tx.write.deleteMany({
          where: { at: { lt: new Date(nowMs - Math.max(...limits.map(({ spanMs }) => spanMs))) } },
        });
        const newestFirst = await tx.write.findMany({ select: { at: true }, orderBy: { at: "desc" } });
        const freeAt = Math.max(
          ...limits.map(
            ({ most, spanMs }) => (newestFirst[most - count]?.at.getTime() ?? -Infinity) + spanMs,
          ),
        );
        if (freeAt > nowMs) return new Date(Math.ceil(freeAt)).toISOString();
        await tx.write.createMany({ data: Array.from({ length: count }, () => ({ at: now })) });
        return null;
      }),
  };
}

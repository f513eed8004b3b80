import { diskSymptom, findSymptoms, healthOf, type DiskTrouble, type Engine } from "@checkweigh/engine";

type Probed = Pick<Engine, "clock"> & { store: Engine["store"] & { ping(): Promise<unknown> } };

/** With `?only=connections` it asks only for the database, as whatever restarts this process or routes to it should. */
export function createHealthHandler(
  engine: Probed,
  readDisk: () => Promise<DiskTrouble | null>,
  onError: (error: unknown) => void,
): (request: Request) => Promise<Response> {
  return async (request) => {
    const isWhole = new URL(request.url).searchParams.get("only") !== "connections";
    const disk = isWhole ? await readDisk() : null;
    let health;
    try {
      await engine.store.ping();
      health = healthOf(isWhole ? await findSymptoms(engine, disk) : []);
    } catch (error) {
      onError(error);
      const database = { isStopping: true, message: "The database does not answer." };
      health = healthOf([database, ...(disk ? [diskSymptom(disk.level)] : [])]);
    }
    return Response.json(health, { status: health.ok ? 200 : 503 });
  };
}

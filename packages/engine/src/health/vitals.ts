import { SECOND } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { loadAlarms, noteFailure, noteRecovery } from "./alarms";
import { liveWorkers } from "./live-workers";

type Log = Pick<Engine, "store" | "clock" | "onFault">;

export interface DiskTrouble {
  level: "low" | "full";
  cause: string;
}

/** What the public health route says. It names no repository and no machine. */
export interface Symptom {
  /** Work has stopped, and is not only at risk. */
  isStopping: boolean;
  message: string;
}

const NO_WORKER =
  "No worker has been heard from for a minute, so no issue moves: it has stopped or stalled. Read its log, and restart it.";
export const DISK_ADVICE = "Make room on the data folder's disk. Work goes on by itself once there is some.";

/** After a restart or a sleep of the machine, the worker gets this long to speak up. */
const WORKER_GRACE = 20 * SECOND;

/** Raises or clears the alarms of one machine's disk. */
export async function reportDisk(log: Log, host: string, trouble: DiskTrouble | null): Promise<void> {
  const alarms = await loadAlarms(log);
  if (trouble)
    await noteFailure(
      log,
      { about: "disk", host, level: trouble.level },
      `${trouble.cause} ${DISK_ADVICE}`,
      0,
    );
  for (const level of ["low", "full"] as const)
    if (level !== trouble?.level) await noteRecovery(log, { about: "disk", host, level }, alarms);
}

/** A stalled worker cannot tell of itself, so the web app does this from time to time. */
export async function watchWorkers(log: Log): Promise<void> {
  const [workers, alarms] = await Promise.all([liveWorkerIds(log), loadAlarms(log)]);
  if (workers.length === 0) return noteFailure(log, { about: "worker" }, NO_WORKER, WORKER_GRACE);
  await noteRecovery(log, { about: "worker" }, alarms);
  // A worker that has been replaced would never clear the alarm of its disk.
  for (const { source } of Object.values(alarms)) {
    if (source.about === "disk" && !workers.some((id) => id.startsWith(`${source.host}:`)))
      await noteRecovery(log, source);
  }
}

/** `ownDisk` is the asking process's, which counts even if the database has had no room for an alarm. */
export async function findSymptoms(log: Log, ownDisk: DiskTrouble | null): Promise<Symptom[]> {
  const [workers, alarms] = await Promise.all([liveWorkerIds(log), loadAlarms(log)]);
  const levels = Object.values(alarms).map(({ source }) => source.about === "disk" && source.level);
  const level = (["full", "low"] as const).find((one) => one === ownDisk?.level || levels.includes(one));
  const symptoms: Symptom[] = level ? [diskSymptom(level)] : [];
  if (workers.length === 0) symptoms.push({ isStopping: true, message: NO_WORKER });
  return symptoms;
}

export function diskSymptom(level: DiskTrouble["level"]): Symptom {
  const isFull = level === "full";
  return { isStopping: isFull, message: `A disk is ${isFull ? "full" : "nearly full"}. ${DISK_ADVICE}` };
}

/** The body of a health route. With nothing to tell it is `{ ok: true }`. */
export function healthOf(symptoms: Symptom[]): { ok: boolean; message?: string } {
  const ok = !symptoms.some(({ isStopping }) => isStopping);
  return symptoms.length > 0 ? { ok, message: symptoms.map(({ message }) => message).join(" ") } : { ok };
}

async function liveWorkerIds({ store, clock }: Log): Promise<string[]> {
  return (await liveWorkers(store, clock.now())).map(({ id }) => id);
}

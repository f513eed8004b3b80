import { elapsed, headlineOf, HOUR, repoId, repoStream, shownAlarms, type Instant } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { loadAlarms } from "../health/alarms";
import { liveWorkers } from "../health/live-workers";
import { DISK_ADVICE, type DiskTrouble } from "../health/vitals";
import { FORGE_NAMES, type ForgeKind } from "../ports/forge-memory";

export interface Trouble {
  about: "setup" | "credential" | "worker" | "webhooks" | "database" | "poll" | "chore" | "disk";
  headline: string;
  advice: string;
}

interface Signs {
  isLocked: boolean;
  /** Null until one is chosen. */
  forge: ForgeKind | null;
  /** When a delivery was refused for its signature, if none has been accepted since. */
  badSignatureAt: Instant | null;
  /** The web app's own, which counts even if the database has had no room for an alarm. */
  disk?: DiskTrouble | null;
}

/** What keeps the server as a whole from working. It asks only the database. */
export async function findTroubles(
  engine: Engine,
  { isLocked, forge, badSignatureAt, disk }: Signs,
): Promise<Trouble[]> {
  const { store, clock, settings } = engine;
  const now = clock.now();
  const [workers, lost, alarms] = await Promise.all([
    liveWorkers(store, now),
    lostAccess(engine),
    loadAlarms(engine),
  ]);
  const name = FORGE_NAMES[forge ?? "github"];
  const troubles: Trouble[] = [];
  if (workers.length === 0) {
    const advice =
      "None has been heard from for a minute, so no issue moves. It has stopped or stalled: read its log, and start one.";
    troubles.push({ about: "worker", headline: "No worker is running.", advice });
  }
  if (!settings.credential) {
    const advice = isLocked
      ? "The saved credential does not open with this CHECKWEIGH_SECRET. Restore that, or connect again."
      : "Nothing runs until an admin connects it.";
    const headline = forge ? `${name} is not connected.` : "No forge is connected.";
    troubles.push({ about: isLocked ? "credential" : "setup", headline, advice });
  } else if (lost[0]) {
    const where = lost.length > 1 ? `${lost.length} repositories` : lost[0];
    const headline = `The ${name} ${settings.credential.kind === "app" ? "App" : "token"} no longer reaches ${where}.`;
    const advice = `Work there is paused until access is back. The inbox has ${name}'s reason.`;
    troubles.push({ about: "credential", headline, advice });
  }
  for (const {
    alarm: { source, cause },
  } of shownAlarms(alarms)) {
    if (source.about !== "item" && source.about !== "worker")
      troubles.push({ about: source.about, headline: headlineOf(source), advice: cause });
  }
  if (disk && !troubles.some(({ about }) => about === "disk")) {
    const headline = headlineOf({ about: "disk", host: "the dashboard", level: disk.level });
    troubles.push({ about: "disk", headline, advice: `${disk.cause} ${DISK_ADVICE}` });
  }
  if (badSignatureAt && elapsed(badSignatureAt, now) < HOUR) {
    const advice = `Polling goes on, so work is only slower. Give the webhook on ${name} and ${forge === "gitea" ? "set-up, or GITEA_WEBHOOK_SECRET," : "GITHUB_WEBHOOK_SECRET"} the same secret.`;
    troubles.push({ about: "webhooks", headline: "Webhooks arrive with a bad signature.", advice });
  }
  return troubles;
}

async function lostAccess({ store }: Engine): Promise<string[]> {
  const paused = (await store.repos()).filter(({ pausedBecause }) => pausedBecause);
  const loaded = await Promise.all(paused.map(({ name }) => store.load(repoStream, repoId(name))));
  return loaded.flatMap(({ state: { currentName, pause } }) =>
    pause?.cause === "access" ? [currentName] : [],
  );
}

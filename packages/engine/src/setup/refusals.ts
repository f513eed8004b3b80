import { AccessLost, Refused } from "../ports/failures";
import { FORGE_NAMES } from "../ports/forge-memory";
import type { ForgeAddress } from "../settings/forge-choice";
import type { LiveSettings } from "../settings/live-settings";

export function nameOfForge({ chosenForge }: Pick<LiveSettings, "chosenForge">): string {
  return chosenForge ? FORGE_NAMES[chosenForge.kind] : "a forge";
}

/** Comes before any call that carries a new credential, so that none goes to a forge that this server does not serve. */
export async function requireOpenTo(live: LiveSettings, forge: ForgeAddress): Promise<void> {
  await live.refuseOtherThan(forge);
  if (live.isGiven.credential)
    throw new Refused(
      `The server's environment sets the ${FORGE_NAMES[forge.kind]} credential. Change it there, or unset it.`,
    );
}

export function asRefusal(error: unknown): never {
  throw error instanceof AccessLost ? new Refused(error.message) : error;
}

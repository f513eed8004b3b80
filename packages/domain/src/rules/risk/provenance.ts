import { sameBot } from "../../words/text/mention";
import { matchesName } from "../../words/text/names";
import type { Policy } from "../policy/policy";

/** How work differs from the usual case, in which our own agents build on the default branch. */
export interface Provenance {
  /** Who opened the pull request, if we did not. */
  adoptedFrom: string | null;
  /** Its base, if that is not the default branch. */
  base: string | null;
}

export const OUR_OWN: Provenance = { adoptedFrom: null, base: null };

export function isAdoptedFrom(logins: string[], { adoptedFrom }: Provenance): boolean {
  // A person could take the name that a bot has without its suffix, so a name with the suffix means only the bot.
  const isMeant = (login: string): boolean => !/\[bot\]$/i.test(login) || /\[bot\]$/.test(adoptedFrom ?? "");
  return adoptedFrom !== null && logins.some((login) => sameBot(login, adoptedFrom) && isMeant(login));
}

export function isBasedOn(patterns: string[], { base }: Provenance): boolean {
  return base !== null && patterns.some((pattern) => matchesName(pattern, base));
}

/** Set-up runs the code of the branch, and nobody has vouched for this one's unless the policy names it. */
export function getsSecrets({ secrets }: Policy, provenance: Provenance): boolean {
  return (
    (!provenance.adoptedFrom || isAdoptedFrom(secrets.adoptedFrom, provenance)) &&
    (!provenance.base || isBasedOn(secrets.bases, provenance))
  );
}

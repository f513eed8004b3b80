import { FEATURE_NAMES, type Capabilities } from "@checkweigh/domain";
import { CAPABILITIES as GITEA } from "../../../packages/gitea/src/capabilities";
import { EVERY_CAPABILITY } from "../ports/github/capabilities";
import type { Random } from "../time/random";

/** GitHub's, Gitea's, or a mix that no forge has, so that no rule comes to rest on two of them going together. */
export function chooseCapabilities(random: Random): Capabilities {
  const forge = random.pick(["github", "github", "gitea", "mixed", "mixed"]);
  if (forge !== "mixed") return forge === "github" ? EVERY_CAPABILITY : GITEA;
  const features = Object.keys(FEATURE_NAMES).map((feature) => [feature, random.chance(0.5)]);
  return { ...EVERY_CAPABILITY, ...Object.fromEntries(features), askingLiftsObjection: random.chance(0.5) };
}

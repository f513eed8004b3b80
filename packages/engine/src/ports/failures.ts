/** No answer, or none that can be used: the call may or may not have taken effect. Try again later. */
export class Unavailable extends Error {
  override name = "Unavailable";
  constructor(
    message: string,
    /** Set for a rate limit. */
    readonly retryAt: string | null = null,
    /** The limit named no end, so `retryAt` is our own back-off. */
    readonly isGuess = false,
  ) {
    super(message);
  }
}

/** A definite no: the call had no effect, and the same call would get the same answer. */
export class Refused extends Error {
  override name = "Refused";
}

/** Two commits have no history in common, so they cannot be compared or merged. */
export class Unrelated extends Refused {}

/** The credential no longer reaches the repository: revoked, uninstalled, or the repository is gone. */
export class AccessLost extends Error {
  override name = "AccessLost";
}

/** The repository needs a program that this machine lacks. */
export class MissingProgram extends Error {
  override name = "MissingProgram";
}

/** `.checkweigh.yml` cannot be read, or has a mistake. */
export class BrokenPolicy extends Error {
  override name = "BrokenPolicy";
}

/** The issue or discussion was deleted or transferred, or the number is a pull request's. */
export class Gone extends Error {
  override name = "Gone";
}

/** Another writer got there first. */
export class Conflict extends Error {
  override name = "Conflict";
  constructor(
    message: string,
    /** The stream moved on, or the agent or the turn to merge is taken. */
    readonly reason: "moved" | "agent" | "turn" = "moved",
  ) {
    super(message);
  }
}

/** A webhook's delivery is not provably the forge's. */
export class BadSignature extends Refused {
  override name = "BadSignature";
}

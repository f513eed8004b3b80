import { HOUR } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import type { AuthTables } from "./tables";
import { hashSecret, randomSecret } from "./secrets";

const identifierOf = (state: string): string => `app-state:${hashSecret(state)}`;

/** Goes to GitHub with the manifest and comes back with the code, so that a link cannot plant another's App. */
export async function createAppState({ internalAdapter }: AuthTables, userId: string): Promise<string> {
  const state = randomSecret();
  const expiresAt = new Date(Date.now() + HOUR);
  await internalAdapter.createVerificationValue({
    identifier: identifierOf(state),
    value: userId,
    expiresAt,
  });
  return state;
}

export async function spendAppState(
  { internalAdapter }: AuthTables,
  userId: string,
  state: string,
): Promise<void> {
  const issued = await internalAdapter.consumeVerificationValue(identifierOf(state));
  if (issued?.value !== userId || issued.expiresAt <= new Date())
    throw new Refused("You did not start creating this App here in the last hour. Create it again.");
}

import type { Caller } from "../accounts/authenticate";
import type { Incoming, Operation } from "../http/exchange";
import type { RateLimiter } from "../http/rate-limits";
import { Refusal } from "../state/refusal";

export function graphqlOperation(_incoming: Incoming, _caller: Caller, _limiter: RateLimiter): Promise<Operation> {
  throw new Refusal(501, "The simulator does not serve GraphQL yet.");
}

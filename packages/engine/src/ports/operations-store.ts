import type { Audit } from "./audit";
import type { Maintenance, Queries } from "./queries";

/** What people's operations need of the database, beyond what the loop does. */
export type OperationsStore = Queries & Pick<Audit, "audit"> & Pick<Maintenance, "secretNames" | "setSecret">;

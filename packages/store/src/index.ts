export { createStore, type PostgresStore, type StoreOptions } from "./store";
export type { ApiToken, PrismaClient, User } from "./generated/client";

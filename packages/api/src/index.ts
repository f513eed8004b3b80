export { createAuth, type Auth } from "./auth/auth";
export type { AuthOptions } from "./auth/better-auth";
export { bootstrapAdmin, mintLoginLink } from "./auth/bootstrap";
export { readBody } from "./http/read-body";

import type { Actor } from "@checkweigh/domain";

export type PersonActor = Extract<Actor, { kind: "person" }>;

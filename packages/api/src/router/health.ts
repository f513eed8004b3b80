import { procedure } from "./procedure";

export const health = procedure("viewer").query(({ ctx }) => ctx.troubles());

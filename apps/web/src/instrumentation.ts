import { provideWiring } from "./server/wiring";

/** Next calls this once as the server starts, and not in a build. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const { wire } = await import("./server/wire");
  provideWiring(() => wire(process.env));
}

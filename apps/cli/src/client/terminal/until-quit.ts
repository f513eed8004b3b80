/** Runs work whose signal aborts on Ctrl-C, when the reader of standard output leaves, or when it calls `quit`. */
export async function untilQuit(
  work: (signal: AbortSignal, quit: () => void) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  const quit = (): void => controller.abort();
  process.on("SIGINT", quit).on("SIGTERM", quit).stdout.on("error", quit);
  try {
    await work(controller.signal, quit);
  } finally {
    quit();
    process.off("SIGINT", quit).off("SIGTERM", quit).stdout.off("error", quit);
  }
}

import { once } from "node:events";
import { open } from "node:fs/promises";
import type { Server, Socket } from "node:net";
import { join } from "node:path";

/** Ends the server and all its connections. */
export type Close = () => Promise<void>;

function closerOf(server: Server): Close {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  return async () => {
    const closed = once(server.close(), "close");
    for (const socket of sockets) socket.destroy();
    await closed;
  };
}

export async function listenInFolder(server: Server, folder: string, name: string): Promise<Close> {
  const close = closerOf(server);
  const opened = await open(folder);
  // A socket's path is cut at about 108 bytes, so where it can be, the folder is named by its descriptor.
  const path = join(process.platform === "linux" ? `/proc/self/fd/${opened.fd}` : folder, name);
  try {
    await once(server.listen(path), "listening");
  } catch (error) {
    await opened.close();
    throw error;
  }
  return () => close().finally(() => opened.close());
}

export async function listenOnLoopback(server: Server): Promise<{ url: string; close: Close }> {
  const close = closerOf(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as { port: number }).port}`, close };
}

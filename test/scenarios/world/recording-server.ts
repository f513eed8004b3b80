import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

export interface RecordingServer {
  url: string;
  requests: { path: string | undefined; authorization: string | undefined }[];
}

/** Another host, which has nothing and notes what it is asked. It ends with the test. */
export async function recordingServer(): Promise<RecordingServer> {
  const requests: RecordingServer["requests"] = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ path: url, authorization: headers.authorization });
    response.writeHead(404).end("Nothing here.");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}

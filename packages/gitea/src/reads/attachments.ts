import { SECOND } from "@checkweigh/domain";
import { Refused, type ForgeReads } from "@checkweigh/engine";
import { download, DownloadFailed } from "@checkweigh/outbound";
import type { RepoApi } from "../http/repo-api";

const TIMEOUT = 30 * SECOND;
const UPLOAD = /^(?:\/[\w.-]+\/[\w.-]+)?\/attachments\/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

export function attachments(api: RepoApi): Pick<ForgeReads, "isAttachment" | "readAttachment"> {
  const { client } = api;

  /** Gitea's editor writes an upload's address without the server's. */
  function uploadAt(address: string): string | undefined {
    const root = [client.url, api.publicRoot].find((one) => one && address.startsWith(`${one}/`)) ?? "";
    return UPLOAD.exec(address.slice(root.length).replace(/^attachments\//, "/$&"))?.[1];
  }

  return {
    isAttachment: (address) => uploadAt(address) !== undefined,
    async readAttachment(address, limits) {
      const upload = uploadAt(address);
      if (!upload) throw new Refused("It was not uploaded to Gitea.");
      return download(`${client.url}/attachments/${upload}`, {
        ownOrigins: [new URL(client.url).origin],
        authorization: `token ${client.token}`,
        maxBytes: limits.maxBytes,
        signal: AbortSignal.any([limits.signal, AbortSignal.timeout(TIMEOUT)]),
      }).catch((error: unknown) => {
        throw error instanceof DownloadFailed ? new Refused(error.message) : error;
      });
    },
  };
}

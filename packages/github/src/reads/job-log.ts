import { Unavailable } from "@checkweigh/engine";
import { fetchOutbound, tailOf } from "@checkweigh/outbound";
import type { RepoClient } from "../http/repo-client";

const TAIL_BYTES = 1024 * 1024;
const TIMEOUT_MS = 60_000;

export async function readJobLog(rest: RepoClient, jobId: string): Promise<string | null> {
  const address = await rest.locate(`/actions/jobs/${encodeURIComponent(jobId)}/logs`);
  if (!address) return null;
  try {
    // The address is signed and belongs to a storage service, so the credential stays behind.
    const response = await fetchOutbound(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (response.ok && response.body) return await tailOf(response.body, TAIL_BYTES);
    await response.body?.cancel();
    if (response.status < 500) return null;
  } catch {
    // Reported below, without the signed address.
  }
  throw new Unavailable(`The log of job ${jobId} could not be downloaded.`);
}

import { createHash } from "node:crypto";
import { MINUTE } from "@checkweigh/domain";
import { AccessLost, Refused, Unavailable, type Remote } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { Sha } from "../http/shapes";
import { readRemote } from "../reads/account";
import type { Source } from "../reads/source";

const at = (sha: string | null): string => (sha ? `at ${sha.slice(0, 7)}` : "absent");

/**
 * The API has no compare-and-set on a ref, but git's protocol does: this is the request that `--force-with-lease`
 * sends. Git itself would first need a clone, though the server has every object already.
 */
export async function moveBranch(
  { api, git }: Source,
  branch: string,
  from: string | null,
  to: string | null,
): Promise<void> {
  if (!/^[^\p{Cc} ]+$/u.test(branch)) throw new Refused(`${JSON.stringify(branch)} is not a branch's name.`);
  for (const sha of [from, to])
    if (!Sha.nullable().safeParse(sha).success) throw new Refused(`"${sha}" is not a commit's sha.`);

  async function isStillToDo(): Promise<boolean> {
    const head = await git.head(branch);
    if (head === null && to === null) return false;
    if (head !== from)
      throw new Refused(`Branch ${branch} is ${at(head)}, and was expected to be ${at(from)}.`);
    return from !== to;
  }

  // Git's server deletes without comparing if it has no such commit as `from`, so this look is needed too.
  if (!(await isStillToDo())) return;
  const ref = `refs/heads/${branch}`;
  const report = await receivePack(await readRemote(api), requestFor(ref, from, to));
  if (report.includes(`ok ${ref}\n`)) return;
  const reason = report.split(`ng ${ref} `)[1]?.split("\n")[0];
  if (!reason) throw new Unavailable(`Gitea did not say whether it moved ${branch}.`);
  if (await isStillToDo())
    throw new Refused(
      `Gitea refused to ${to ? "move" : "delete"} ${branch}: ${reason}. See the rules that protect it.`,
    );
}

/** One command, and a pack with no objects unless it deletes. */
function requestFor(ref: string, from: string | null, to: string | null): Buffer {
  const none = "0".repeat(40);
  const command = `${from ?? none} ${to ?? none} ${ref}\0report-status object-format=sha1`;
  const length = (Buffer.byteLength(command) + 4).toString(16).padStart(4, "0");
  const pack = Buffer.from("PACK\0\0\0\x02\0\0\0\0");
  const objects = to ? [pack, createHash("sha1").update(pack).digest()] : [];
  return Buffer.concat([Buffer.from(`${length}${command}0000`), ...objects]);
}

async function receivePack({ url, authorization }: Remote, request: Buffer): Promise<string> {
  let status, text;
  try {
    const response = await fetchOutbound(`${url}/git-receive-pack`, {
      method: "POST",
      headers: { authorization, "content-type": "application/x-git-receive-pack-request" },
      body: new Uint8Array(request),
      redirect: "manual",
      signal: AbortSignal.timeout(MINUTE),
    });
    [status, text] = [response.status, await response.text()];
  } catch {
    throw new Unavailable(`Could not push to ${url}. Check that Gitea runs.`);
  }
  if (status === 401) throw new AccessLost("Gitea rejected the token. Give Checkweigh a new one.");
  if (status === 403 || status === 404)
    throw new Refused(`Gitea refused the push: ${text.trim().slice(0, 200)}`);
  if (status !== 200) throw new Unavailable(`Gitea answered ${status} to a push.`);
  return text;
}

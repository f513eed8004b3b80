import { ZERO_SHA } from "./objects";

export interface RefUpdate {
  ref: string;
  before: string;
  after: string;
}

const FLUSH = "0000";

export const CAPABILITIES = {
  "git-receive-pack": "report-status delete-refs atomic ofs-delta object-format=sha1",
  "git-upload-pack":
    "multi_ack multi_ack_detailed no-done thin-pack side-band side-band-64k ofs-delta shallow deepen-since deepen-not deepen-relative " +
    "no-progress include-tag allow-tip-sha1-in-want allow-reachable-sha1-in-want filter object-format=sha1",
};

function packets(lines: string[]): string {
  return (
    lines.map((line) => `${(Buffer.byteLength(line) + 5).toString(16).padStart(4, "0")}${line}\n`).join("") +
    FLUSH
  );
}

export function advertisement(
  service: string,
  refs: { name: string; sha: string }[],
  capabilities: string,
): string {
  const [first = `${ZERO_SHA} capabilities^{}`, ...rest] = refs.map(({ name, sha }) => `${sha} ${name}`);
  return packets([`# service=${service}`]) + packets([`${first}\0${capabilities}`, ...rest]);
}

export function parsePush(body: Buffer): { updates: RefUpdate[]; atomic: boolean; pack: Buffer } {
  const lines: string[] = [];
  let offset = 0;
  for (
    let length;
    (length = parseInt(body.toString("utf8", offset, offset + 4), 16)) >= 4;
    offset += length
  ) {
    lines.push(body.toString("utf8", offset + 4, offset + length));
  }
  const updates = lines.flatMap((line) => {
    const [, before, after, ref] = /^([0-9a-f]{40}) ([0-9a-f]{40}) ([^\0\n]+)/.exec(line) ?? [];
    return before && after && ref ? { ref, before, after } : [];
  });
  return {
    updates,
    atomic: lines.some((line) => /\0.*\batomic\b/.test(line)),
    pack: body.subarray(offset + FLUSH.length),
  };
}

export function pushReport(results: { ref: string; problem?: string }[]): string {
  return packets([
    "unpack ok",
    ...results.map(({ ref, problem }) => (problem ? `ng ${ref} ${problem}` : `ok ${ref}`)),
  ]);
}

import type { Mirror } from "./mirror";

export async function readBlobs(mirror: Mirror, shas: string[]): Promise<Map<string, Uint8Array>> {
  const input = shas.map((sha) => `${sha}\n`).join("");
  const output = await mirror.run(["cat-file", "--batch=%(objectsize)"], { input });
  const contents = new Map<string, Uint8Array>();
  let offset = 0;
  for (const sha of shas) {
    const start = output.indexOf("\n", offset) + 1;
    const end = start + Number(output.toString("latin1", offset, start));
    contents.set(sha, new Uint8Array(output.subarray(start, end)));
    offset = end + 1;
  }
  return contents;
}

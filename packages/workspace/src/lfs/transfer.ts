import { messageOf, Refused } from "@checkweigh/engine";
import picomatch from "picomatch";
import { withoutUser } from "../sources/address";
import { readConfig, type Source } from "../sources/sources";
import type { LfsFile } from "./pointers";
import { BATCH_SIZE, LfsServer } from "./server";
import { objectPath, storeObject } from "./store";

const DOWNLOADS_AT_ONCE = 8;

/** Fetches the objects into the mirror. Returns why any was left as a pointer. */
export async function downloadObjects(source: Source, files: LfsFile[]): Promise<string[]> {
  const { mirror } = source;
  const config = await readConfig(mirror, source.trusted, ".lfsconfig");
  const isWanted = wantedBy(config);
  const lacking = new Map(files.filter(({ path }) => isWanted(path)).map((file) => [file.oid, file]));
  if (lacking.size === 0) return [];

  const reasons = new Set<string>();
  try {
    const server = await serverOf(source, config.get("lfs.url") ?? config.get("remote.origin.lfsurl"));
    if (!server) return [];
    for (const batch of chunks([...lacking.values()], BATCH_SIZE)) {
      const answers = await server.batch("download", batch);
      const download = async (file: LfsFile): Promise<void> => {
        const { actions, error } = answers.get(file.oid) ?? {};
        if (!actions?.download) return void reasons.add(error?.message ?? "The server does not offer it.");
        await storeObject(mirror.layout, file, server.download(actions.download));
        lacking.delete(file.oid);
      };
      for (const files of chunks(batch, DOWNLOADS_AT_ONCE)) await Promise.all(files.map(download));
    }
  } catch (error) {
    // The forge's own outage passes, and is waited for. Another server may be out of this machine's reach for good.
    if (!(error instanceof Refused) && !config.has("lfs.url") && source.remote.authorization) throw error;
    reasons.add(messageOf(error));
  }
  if (lacking.size === 0) return [];
  return [
    `Git LFS could not fetch ${namesOf([...lacking.values()])}, so a pointer stands there: ${[...reasons].join(" ")}`,
  ];
}

/** Returns once the server holds every one of these objects. */
export async function uploadObjects(source: Source, files: LfsFile[]): Promise<void> {
  const { mirror } = source;
  const config = await readConfig(mirror, source.trusted, ".lfsconfig");
  const written = config.get("lfs.pushurl") ?? config.get("lfs.url") ?? config.get("remote.origin.lfsurl");
  const server = await serverOf(source, written);
  if (!server)
    throw new Refused(
      `Cannot upload ${namesOf(files)}: .lfsconfig names a local path. Name a Git LFS server.`,
    );
  for (const batch of chunks(files, BATCH_SIZE)) {
    const answers = await server.batch("upload", batch);
    for (const file of batch) {
      const { actions, error } = answers.get(file.oid) ?? { error: { message: "It gave no answer for it." } };
      if (error) throw new Refused(`The Git LFS server refused ${file.path}: ${error.message}`);
      if (!actions?.upload) continue;
      await server.upload(file, objectPath(mirror.layout, file), actions.upload, actions.verify);
    }
  }
}

/** Null for a local path. */
async function serverOf({ remote, forge }: Source, written?: string): Promise<LfsServer | null> {
  const endpointOf = (url: string): string => `${url.replace(/(\.git)?\/?$/, ".git")}/info/lfs`;
  if (!written)
    return URL.canParse(remote.url) ? new LfsServer({ ...remote, url: endpointOf(remote.url) }) : null;
  const address = forge.resolve(written, remote);
  if (address.kind === "local") return null;
  if (address.kind === "unsupported")
    throw new Refused(`.lfsconfig names ${withoutUser(written)}. Give an https address there.`);
  const { url, authorization } = await forge.reach(new URL(address.url.href.replace(/\/info\/lfs\/?$/, "")));
  return new LfsServer({ url: authorization ? endpointOf(url) : address.url.href, authorization });
}

/** `lfs.fetchinclude` and `lfs.fetchexclude` are lists of patterns like those of `.gitignore`. */
function wantedBy(config: Map<string, string>): (path: string) => boolean {
  const [include, exclude] = ["lfs.fetchinclude", "lfs.fetchexclude"].map((key) => {
    const patterns = (config.get(key) ?? "").split(",").map((one) => one.trim().replace(/\/$/, ""));
    const globs = patterns
      .filter(Boolean)
      .map((one) => (one.includes("/") ? one.replace(/^\//, "") : `**/${one}`));
    return globs.length > 0
      ? picomatch(
          globs.flatMap((glob) => [glob, `${glob}/**`]),
          { dot: true },
        )
      : null;
  });
  return (path) => (include?.(path) ?? true) && !exclude?.(path);
}

function namesOf(files: LfsFile[]): string {
  const names = files.slice(0, 5).map(({ path }) => path);
  return names.join(", ") + (files.length > names.length ? ` and ${files.length - names.length} more` : "");
}

function* chunks<T>(all: T[], size: number): Generator<T[]> {
  for (let start = 0; start < all.length; start += size) yield all.slice(start, start + size);
}

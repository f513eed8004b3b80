import { MOST_FILES } from "@checkweigh/domain";
import type { ForgeReads } from "../../ports/forge";
import { orMissing, type Fetched, type Fetching } from "./fetched";

const MAX_BYTES = 5_000_000;

/** By their first bytes, in hexadecimal. These are the formats that models take. SVG is not one, and can hold a script. */
const FORMATS = {
  png: /^89504e470d0a1a0a/,
  jpg: /^ffd8ff/,
  gif: /^474946383[79]61/,
  webp: /^52494646.{8}57454250/,
};

function formatOf(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return Object.entries(FORMATS).find(([, signature]) => signature.test(start))?.[0];
}

export function fetchImages({ engine, key, signal }: Fetching, addresses: string[]): Promise<Fetched[]> {
  const repo = (): ForgeReads => engine.forge.repo(key.repo);
  let places = 0;
  return Promise.all(
    [...new Set(addresses)].map((address) => {
      const file = { kind: "image", of: address } as const;
      return orMissing(file, async (): Promise<Fetched> => {
        if (!repo().isAttachment(address))
          return { ...file, why: "Only images that were uploaded to the forge are fetched." };
        const place = ++places;
        if (place > MOST_FILES) return { ...file, why: `Only ${MOST_FILES} images are fetched.` };
        const content = await repo().readAttachment(address, { maxBytes: MAX_BYTES, signal });
        const format = formatOf(content);
        return format
          ? { ...file, name: `image-${place}.${format}`, content }
          : { ...file, why: "It is not a PNG, JPEG, GIF or WebP image." };
      });
    }),
  );
}

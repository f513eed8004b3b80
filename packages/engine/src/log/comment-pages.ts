import type { Store } from "../ports/store";

type Blobs = Pick<Store, "putBlob" | "getBlob">;

/** Stands for a long list of comments: the places of its pages in the document's `pages`. */
interface Paged {
  inPages: number[];
}

const PAGE_LENGTH = 25;

const encode = (json: string): Uint8Array => new TextEncoder().encode(json);
const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/**
 * Stores a document as JSON, with each long list of comments in blobs of its own. A blob is named by its content, so
 * the steps of an item share every page that has not changed between them.
 */
export async function savePaged(store: Blobs, item: string, document: object): Promise<string> {
  const pages: string[] = [];
  const json = JSON.stringify(document, (key, value: unknown) => {
    if (key !== "comments" || !Array.isArray(value) || value.length <= PAGE_LENGTH) return value;
    const paged: Paged = { inPages: [] };
    for (let first = 0; first < value.length; first += PAGE_LENGTH) {
      paged.inPages.push(pages.length);
      pages.push(JSON.stringify(value.slice(first, first + PAGE_LENGTH)));
    }
    return paged;
  });
  if (pages.length === 0) return store.putBlob(item, encode(json));

  const names = [];
  // One at a time, so that one long conversation does not take every connection to the database.
  for (const page of pages) names.push(await store.putBlob(item, encode(page)));
  return store.putBlob(item, encode(JSON.stringify({ ...(JSON.parse(json) as object), pages: names })));
}

export async function loadPaged(store: Blobs, item: string, name: string): Promise<unknown> {
  const { pages: names, ...document } = JSON.parse(decode(await store.getBlob(item, name))) as {
    pages?: string[];
  };
  if (!names) return document;

  const pages: unknown[][] = [];
  for (const page of names) pages.push(JSON.parse(decode(await store.getBlob(item, page))) as unknown[]);
  return JSON.parse(JSON.stringify(document), (key, value: Partial<Paged> | null) =>
    key === "comments" && value?.inPages ? value.inPages.flatMap((place) => pages[place]) : value,
  );
}

import type { Instant } from "../../words/instant";

/** A plan or a proposal that waits for a person's yes or no. */
export interface Offer {
  hash: string;
  /** What `/approve` names it by: the commit for a merge, and otherwise a hash. Its first seven characters do. */
  name: string;
}

/** One write of the status comment. */
export interface StatusWrite {
  /** Of the text. */
  digest: string;
  /** Differs from that of every earlier text, so that a read which lags cannot pass for the new one. */
  marker: string;
  offer: Offer | null;
  /** The same for two writes of which the second would only repeat the first. */
  deed: string;
  /** When, by the forge's clock, an earlier text first showed this same offer. An answer since then stands. */
  shownAt?: Instant;
}

/** What has been done to an item's status comment. */
export interface StatusRecord {
  latest: (StatusWrite & { at: Instant; tries: number; isRefused: boolean }) | null;
  writes: number;
  /** Every offer that the comment may have shown. */
  offers: Offer[];
  /** A server with another database began the comment, so it may have shown others too. */
  isInherited: boolean;
}

export type StatusEvent =
  /** Recorded before the write, whose result only a later look shows. */
  | { type: "status.sent"; write: StatusWrite; isInherited: boolean }
  | { type: "status.refused"; message: string };

export const NO_STATUS: StatusRecord = { latest: null, writes: 0, offers: [], isInherited: false };

export function isStatusMarker(marker: string | null): boolean {
  return marker?.startsWith("status-") ?? false;
}

export function statusAfter(record: StatusRecord, event: StatusEvent, at: Instant): StatusRecord {
  const { latest, writes, offers } = record;
  if (event.type === "status.refused") return { ...record, latest: latest && { ...latest, isRefused: true } };
  const { marker, offer } = event.write;
  const tries = latest?.marker === marker ? latest.tries + 1 : 1;
  return {
    latest: { ...event.write, at, tries, isRefused: false },
    writes: writes + 1,
    offers: offer && !offers.some(({ hash }) => hash === offer.hash) ? [...offers, offer] : offers,
    isInherited: record.isInherited || event.isInherited,
  };
}

import { randomUUID } from "node:crypto";
import { textReply, type Reply } from "../http/exchange";
import { found } from "../state/refusal";
import type { Scope } from "../state/scope";

export interface UploadOptions {
  /** As in a private repository: only the signed address in rendered Markdown serves it. */
  isPrivate?: boolean;
  /** Where its signed address redirects to, in place of serving the content. */
  storedAt?: string;
}

const ASSET = /^\/user-attachments\/assets\/([\w-]+)$/;
const STORED = /^\/storage\/user\/1\/files\/([\w-]+)$/;

/** Returns the address that GitHub's editor would put in the text. */
export function upload(scope: Scope, content: Uint8Array, options: UploadOptions): string {
  const id = randomUUID();
  const base64 = Buffer.from(content).toString("base64");
  scope.db.uploads.set(id, { ...options, base64, signature: randomUUID() });
  return `${scope.origin}/user-attachments/assets/${id}`;
}

/** Any address that is not an upload's stays as it is. */
export function signedAddress({ db, origin }: Scope, address: string): string {
  const id = address.startsWith(origin) && ASSET.exec(address.slice(origin.length))?.[1];
  const signature = id && db.uploads.get(id)?.signature;
  return signature ? `${origin}/storage/user/1/files/${id}?v=1&jwt=${signature}` : address;
}

/** Null if the address is not an upload's. */
export function serveUpload(scope: Scope, { pathname, searchParams }: URL): Reply | null {
  const id = (ASSET.exec(pathname) ?? STORED.exec(pathname))?.[1];
  if (!id) return null;
  const { isPrivate, storedAt, base64, signature } = found(scope.db.uploads.get(id));
  const isAllowed = ASSET.test(pathname) ? !isPrivate : searchParams.get("jwt") === signature;
  if (!isAllowed) return { status: 404 };
  const location = ASSET.test(pathname) ? signedAddress(scope, scope.origin + pathname) : storedAt;
  return location
    ? { status: 302, headers: { location } }
    : textReply(Buffer.from(base64, "base64"), "application/octet-stream");
}

import { Refused, type ForgeReads } from "@checkweigh/engine";
import { download, DownloadFailed } from "@checkweigh/outbound";
import { unless } from "../http/refusal";
import type { RepoClient } from "../http/repo-client";
import { webUrlOf } from "../setup/web-url";

const TIMEOUT_MS = 30_000;

/** On the site itself: today's form, the one under a repository that came before it, and Enterprise Server's. */
const UPLOAD_PATH =
  /^\/(?:user-attachments\/assets|[\w.-]+\/[\w.-]+\/assets\/\d+|storage\/user\/\d+\/files)\/[\w-]+$/;
const DOT_COM_STORES = [
  "https://user-images.githubusercontent.com",
  "https://private-user-images.githubusercontent.com",
];

export function attachments(
  rest: RepoClient,
  apiUrl: string,
): Pick<ForgeReads, "isAttachment" | "readAttachment"> {
  const site = webUrlOf(apiUrl);
  const isDotCom = site === "https://github.com";
  // Enterprise Server keeps uploads on a subdomain, if it isolates those.
  const stores = isDotCom ? DOT_COM_STORES : [site.replace("//", "//media.")];

  function isAttachment(address: string): boolean {
    if (!URL.canParse(address)) return false;
    const { origin, pathname, username, password } = new URL(address);
    return (
      !username && !password && (stores.includes(origin) || (origin === site && UPLOAD_PATH.test(pathname)))
    );
  }

  /**
   * A private repository's uploads are refused to Apps and fine-grained tokens, but in rendered Markdown each has a
   * signed address that needs no credential. So the credential goes to the API alone.
   */
  async function signed(url: URL): Promise<string> {
    if (url.origin !== site) return url.href;
    const html = await unless([403, 404], rest.render(`![](${url.origin}${url.pathname})`));
    const source = /<img(?:\s[^>]*?)?\ssrc="([^"]+)"/.exec(html ?? "")?.[1];
    const address = source?.replaceAll("&amp;", "&");
    return address && isAttachment(address) ? address : url.href;
  }

  return {
    isAttachment,
    async readAttachment(address, { maxBytes, signal }) {
      if (!isAttachment(address)) throw new Refused("It was not uploaded to GitHub.");
      try {
        return await download(await signed(new URL(address)), {
          ownOrigins: isDotCom ? [] : [site, ...stores],
          maxBytes,
          signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
        });
      } catch (error) {
        throw error instanceof DownloadFailed ? new Refused(error.message) : error;
      }
    },
  };
}

import { createHash } from "node:crypto";

export const SPEND_PATH = "/api/auth/login";

const SCRIPT = "document.forms[0].submit()";
const STYLE =
  ":root{color-scheme:light dark;font:14px system-ui}body{display:grid;place-items:center;min-height:90vh}button{font:inherit;padding:.5rem 1rem}";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function tokenIn(url: URL): string {
  return /^[\w-]{1,100}/.exec(url.searchParams.get("token") ?? "")?.[0] ?? "";
}

/** Browsers send fetch metadata, and say so when they only prefetch. A chat's preview sends none. */
export function isOpenedByPerson({ method, headers }: Request): boolean {
  return method === "GET" && headers.has("sec-fetch-mode") && !headers.has("sec-purpose");
}

/** The request that the link's page would make. */
export function spending(link: Request, dashboardUrl: string): Request {
  const headers = {
    origin: new URL(dashboardUrl).origin,
    cookie: link.headers.get("cookie") ?? "",
    "x-forwarded-for": link.headers.get("x-forwarded-for") ?? "",
  };
  const body = new URLSearchParams({ token: tokenIn(new URL(link.url)) });
  return new Request(new URL(SPEND_PATH, link.url), { method: "POST", headers, body });
}

/** For whatever may be a preview, which only fetches it. A browser also runs its script, which spends the link. */
export function linkPage(url: URL): Response {
  const token = tokenIn(url);
  const html = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><meta name="robots" content="noindex">
<title>Sign in to Checkweigh</title><style>${STYLE}</style>
<main><form method="post" action="${SPEND_PATH}"><input type="hidden" name="token" value="${token}">
<button>Sign in to Checkweigh</button></form></main><script>${SCRIPT}</script></html>`;
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(SCRIPT)}`,
    `style-src ${hashOf(STYLE)}`,
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ];
  return new Response(html, {
    headers: {
      "content-type": "text/html; charset=utf-8",
      "cache-control": "no-store",
      "content-security-policy": policy.join("; "),
    },
  });
}

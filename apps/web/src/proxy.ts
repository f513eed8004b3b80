import { gitHubWebUrl } from "@checkweigh/forges";
import { NextResponse, type NextRequest } from "next/server";
import { askedCookie, PATH_HEADER } from "./shell/asked-page";

/** Next decodes a path before any route sees it, and answers 500 if it cannot. */
export function proxy(request: NextRequest): Response {
  const { pathname } = request.nextUrl;
  const isApi = pathname.startsWith("/api/");
  try {
    decodeURIComponent(pathname);
  } catch {
    const message = "The path has a malformed % escape. Write a literal % as %25.";
    return isApi
      ? Response.json({ error: { code: "badRequest", message } }, { status: 400 })
      : new Response(message, { status: 400 });
  }
  return isApi ? NextResponse.next() : withPolicy(request);
}

/** Next reads the nonce from the request's policy, and puts it on its own scripts. */
function withPolicy(request: NextRequest): NextResponse {
  const unsafeInDevelopment = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${btoa(crypto.randomUUID())}' 'strict-dynamic'${unsafeInDevelopment}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    // Set-up posts the App's manifest to GitHub.
    `form-action 'self' ${gitHubWebUrl(process.env.GITHUB_API_URL || "https://api.github.com")}`,
    "frame-ancestors 'none'",
  ].join("; ");
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  const { pathname, search, searchParams } = request.nextUrl;
  headers.set(PATH_HEADER, pathname + search);
  const response = NextResponse.next({ request: { headers } });
  const asked = pathname === "/signed-out" && searchParams.get("next");
  if (asked) response.headers.append("set-cookie", askedCookie(asked));
  response.headers.set("content-security-policy", policy);
  return response;
}

// Next holds a request's body in memory for the proxy, so of the API it gets only the paths with an escape.
export const config = { matcher: ["/((?!api/|login$|_next/static/|icon.svg).*)", "/api/(.*%.*)"] };

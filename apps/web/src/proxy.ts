import { webUrlOf } from "@checkweigh/github";
import { NextResponse, type NextRequest } from "next/server";

/** Next reads the nonce from the request's policy, and puts it on its own scripts. */
export function proxy(request: NextRequest): NextResponse {
  const unsafeInDevelopment = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${btoa(crypto.randomUUID())}' 'strict-dynamic'${unsafeInDevelopment}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    // Set-up posts the App's manifest to GitHub.
    `form-action 'self' ${webUrlOf(process.env.GITHUB_API_URL || "https://api.github.com")}`,
    "frame-ancestors 'none'",
  ].join("; ");
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("content-security-policy", policy);
  return response;
}

export const config = { matcher: "/((?!api/|login$|_next/static/|icon.svg).*)" };

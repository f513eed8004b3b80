import { join } from "node:path";

// The Content-Security-Policy of a page needs a nonce, so src/proxy.ts sets it.
const everywhere = [
  { key: "X-Content-Type-Options", value: "nosniff" },
  { key: "X-Frame-Options", value: "DENY" },
  { key: "Referrer-Policy", value: "same-origin" },
  { key: "Cross-Origin-Opener-Policy", value: "same-origin" },
  { key: "Cross-Origin-Resource-Policy", value: "same-origin" },
  { key: "Permissions-Policy", value: "camera=(), microphone=(), geolocation=()" },
];
const api = [{ key: "Content-Security-Policy", value: "default-src 'none'; frame-ancestors 'none'" }];

/** @type {import("next").NextConfig} */
export default {
  output: "standalone",
  outputFileTracingRoot: join(import.meta.dirname, "../.."),
  // With unoptimized images, no native file is shipped.
  outputFileTracingExcludes: { "*": ["../../node_modules/@img/**", "../../node_modules/sharp/**"] },
  images: { unoptimized: true },
  // `npm run typecheck` does it once, for every workspace.
  typescript: { ignoreBuildErrors: true },
  poweredByHeader: false,
  agentRules: false,
  experimental: { agentUpgrade: false },
  headers: () => [
    { source: "/:path*", headers: everywhere },
    { source: "/api/:path*", headers: api },
  ],
};

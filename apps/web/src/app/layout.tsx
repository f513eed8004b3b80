import { clsx } from "clsx";
import type { Metadata } from "next";
import { connection } from "next/server";
import type { ReactNode } from "react";
import { wiring } from "@/server/wiring";
import "./theme.css";

export const metadata: Metadata = {
  title: { default: "Checkweigh", template: "%s · Checkweigh" },
  robots: "noindex",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  await connection();
  const banner = wiring().settings.CHECKWEIGH_BANNER;
  return (
    <html lang="en">
      <body className={clsx("flex min-h-dvh flex-col", banner ? "[--banner:2rem]" : "[--banner:0px]")}>
        {banner && (
          <aside
            aria-label="Notice"
            title={banner}
            className="top-0 z-20 shrink-0 border-b bg-well px-4 py-1.5 text-center text-xs text-soft md:sticky md:h-8 md:truncate md:py-0 md:leading-8"
          >
            {banner}
          </aside>
        )}
        {children}
      </body>
    </html>
  );
}

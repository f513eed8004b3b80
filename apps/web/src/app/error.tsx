"use client";
import type { ReactNode } from "react";
import { NoticePage } from "@/shell/notice-page";
import { Button } from "@/ui/button";

export default function ErrorPage(): ReactNode {
  return (
    <NoticePage title="This page could not be shown">
      <p className="text-soft">
        The database may be restarting. If it goes on, the web app’s log or the browser’s console has the
        cause.
      </p>
      <Button onClick={() => window.location.reload()}>Reload</Button>
    </NoticePage>
  );
}

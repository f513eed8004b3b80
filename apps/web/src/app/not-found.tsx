import Link from "next/link";
import type { ReactNode } from "react";
import { NoticePage } from "@/shell/notice-page";
import { buttonClass } from "@/ui/button";

export default function NotFoundPage(): ReactNode {
  return (
    <NoticePage title="There is no such page">
      <p className="text-soft">An issue’s address looks like /issues/owner/name/123.</p>
      <Link href="/" className={buttonClass("plain")}>
        Go to the inbox
      </Link>
    </NoticePage>
  );
}

import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { NoticePage } from "@/shell/notice-page";
import { Problem } from "@/ui/problem";

export const metadata = { title: "Signed out" };

export default async function SignedOutPage({
  searchParams,
}: {
  searchParams: Promise<{ link?: string }>;
}): Promise<ReactNode> {
  if (await currentPerson()) redirect("/");
  return (
    <NoticePage title="Sign in with a login link">
      {(await searchParams).link && <Problem>That link has been used, or has expired.</Problem>}
      <p className="text-soft">
        A link works once, within a day. For a new one, run this where Checkweigh runs:
      </p>
      <pre className="rounded-md bg-well px-3 py-2.5 text-[13px] select-all">checkweigh login-link</pre>
      <p className="text-soft">Or ask an admin to make you one in Settings.</p>
    </NoticePage>
  );
}

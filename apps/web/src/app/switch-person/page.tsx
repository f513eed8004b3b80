import Link from "next/link";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { wiring } from "@/server/wiring";
import { NoticePage } from "@/shell/notice-page";
import { buttonClass } from "@/ui/button";

export const metadata = { title: "Someone else’s login link" };

/** Where a login link leads in a browser that is signed in as someone else. */
export default async function SwitchPersonPage({
  searchParams,
}: {
  searchParams: Promise<{ token?: string | string[] }>;
}): Promise<ReactNode> {
  const token = String((await searchParams).token);
  const current = await currentPerson();
  if (!current) redirect("/signed-out");
  const invited = await wiring().auth.personOfLink(token);
  if (!invited) redirect("/");
  return (
    <NoticePage title={`This login link is for ${invited.name}`}>
      <p className="text-soft">
        You are signed in as {current.name}. The link has not been used, so you can still pass it on. Using it
        here signs you out, and it works only once.
      </p>
      <form method="post" action="/api/auth/login" className="grid gap-2">
        <input type="hidden" name="token" value={token} />
        <Link href="/" className={buttonClass("primary")}>
          Stay signed in
        </Link>
        <button name="switches" className={buttonClass("plain")}>
          Sign out and use the link
        </button>
      </form>
    </NoticePage>
  );
}

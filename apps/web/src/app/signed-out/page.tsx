import { askedPage, type SignInFailure } from "@checkweigh/api";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { wiring } from "@/server/wiring";
import { NoticePage } from "@/shell/notice-page";
import { RememberFragment } from "@/shell/remember-fragment";
import { forgeName } from "@/text/forge-name";
import { buttonClass } from "@/ui/button";
import { Problem } from "@/ui/problem";

export const metadata = { title: "Signed out" };

const failuresOn = (forge: string): Record<SignInFailure, string> => ({
  spent: "That link has been used, or has expired.",
  unlisted: `That ${forge} account is not on this server’s list. Ask an admin to add your login in Settings.`,
  stale: "That sign-in took too long, or began in another browser. Try again.",
  cancelled: `${forge} did not authorize the sign-in.`,
  refused: `${forge} refused the sign-in. If it does so again, ask an admin to check the client secret.`,
  unreachable: `The server could not reach ${forge} or its database. Try again in a moment.`,
  off: `This server has no sign-in with ${forge}.`,
  limit: "Too many sign-ins have failed from this address. Wait five minutes, and try again.",
});

export default async function SignedOutPage({
  searchParams,
}: {
  searchParams: Promise<{ because?: string; next?: string }>;
}): Promise<ReactNode> {
  const { because, next } = await searchParams;
  const page = askedPage(next);
  if (await currentPerson()) redirect(page ?? "/");
  const forge = forgeName(await wiring().forge());
  const failure = Object.entries(failuresOn(forge)).find(([name]) => name === because)?.[1];
  const signInUrl = await wiring().auth.signInUrl();
  return (
    <NoticePage title={signInUrl ? "Sign in" : "Sign in with a login link"}>
      {page && <RememberFragment page={page} />}
      {failure && <Problem>{failure}</Problem>}
      {signInUrl && (
        <div className="grid border-b pb-4">
          <a href={signInUrl} className={buttonClass("primary")}>
            Sign in with {forge}
          </a>
        </div>
      )}
      <p className="text-soft">
        A login link works once, within a day. For a new one, run this where Checkweigh runs:
      </p>
      <pre className="rounded-md bg-well px-3 py-2.5 text-[13px] select-all">checkweigh login-link</pre>
      <p className="text-soft">Or ask an admin to make you one in Settings.</p>
    </NoticePage>
  );
}

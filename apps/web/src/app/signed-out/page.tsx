import type { SignInFailure } from "@checkweigh/api";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { wiring } from "@/server/wiring";
import { NoticePage } from "@/shell/notice-page";
import { buttonClass } from "@/ui/button";
import { Problem } from "@/ui/problem";

export const metadata = { title: "Signed out" };

const FAILURES: Record<SignInFailure, string> = {
  spent: "That link has been used, or has expired.",
  unlisted: "That GitHub account is not on this server’s list. Ask an admin to add your login in Settings.",
  stale: "That sign-in took too long, or began in another browser. Try again.",
  cancelled: "GitHub did not authorize the sign-in.",
  refused: "GitHub refused the sign-in. If it does so again, ask an admin to check the client secret.",
  unreachable: "The server could not reach GitHub or its database. Try again in a moment.",
  off: "This server has no GitHub sign-in.",
  limit: "Too many sign-ins have failed from this address. Wait five minutes, and try again.",
};

export default async function SignedOutPage({
  searchParams,
}: {
  searchParams: Promise<{ because?: string }>;
}): Promise<ReactNode> {
  if (await currentPerson()) redirect("/");
  const { because } = await searchParams;
  const failure = Object.entries(FAILURES).find(([name]) => name === because)?.[1];
  const gitHubUrl = await wiring().auth.gitHubUrl();
  return (
    <NoticePage title={gitHubUrl ? "Sign in" : "Sign in with a login link"}>
      {failure && <Problem>{failure}</Problem>}
      {gitHubUrl && (
        <div className="grid border-b pb-4">
          <a href={gitHubUrl} className={buttonClass("primary")}>
            Sign in with GitHub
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

import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { Shell } from "@/shell/shell";

/** Pages hold no data: it all comes through procedures, which check the login themselves. */
export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await currentPerson();
  if (!person) redirect("/signed-out");
  return <Shell person={person}>{children}</Shell>;
}

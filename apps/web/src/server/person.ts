import type { Person } from "@checkweigh/api";
import { headers } from "next/headers";
import { wiring } from "./wiring";

/** Who asks for this page. */
export async function currentPerson(): Promise<Person | null> {
  const request = { method: "GET", headers: new Headers(await headers()) };
  return wiring().auth.identify(request);
}

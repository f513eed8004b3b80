import type { Incoming, Reply } from "../http/exchange";
import { escape } from "../http/pages";
import { jsonBody } from "../http/server";

export type Fields = Record<string, string | undefined>;

/** The query's fields and the body's. */
export function fieldsOf(incoming: Incoming): Fields {
  const body = incoming.headers["content-type"]?.includes("json")
    ? (jsonBody(incoming) as Fields)
    : Object.fromEntries(new URLSearchParams(incoming.raw.toString()));
  return { ...Object.fromEntries(incoming.url.searchParams), ...body };
}

/** A button that posts these fields to the page's own address. */
export function button(text: string, fields: Record<string, string>): string {
  const inputs = Object.entries(fields).map(
    ([name, value]) => `<input type="hidden" name="${name}" value="${escape(value)}">`,
  );
  return `<form method="post"><p>${inputs.join("")}<button>${escape(text)}</button></p></form>`;
}

export function redirect(to: string, query: Fields): Reply {
  const url = new URL(to);
  for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
  return { status: 302, headers: { location: url.href } };
}

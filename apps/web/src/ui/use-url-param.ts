"use client";
import { useSearchParams } from "next/navigation";

/** A value kept in the URL's query. Empty when it is absent. */
export function useUrlParam(name: string): [string, (value: string) => void] {
  function set(value: string): void {
    const url = new URL(window.location.href);
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
    window.history.replaceState(null, "", url);
  }
  return [useSearchParams().get(name) ?? "", set];
}

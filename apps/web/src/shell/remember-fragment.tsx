"use client";
import { useEffect } from "react";
import { askedCookie } from "./asked-page";

/** A link to an inbox entry ends in `#ID`, which a browser keeps through a redirect and never sends to the server. */
export function RememberFragment({ page }: { page: string }): null {
  useEffect(() => {
    if (window.location.hash) document.cookie = askedCookie(page + window.location.hash);
  }, [page]);
  return null;
}

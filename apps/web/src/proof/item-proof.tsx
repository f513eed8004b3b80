"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Proof } from "./proof";

/** The proof of the item's latest head, if it has one. */
export function ItemProof({ item }: { item: string }): ReactNode {
  const { data } = useQuery(trpc.items.proof.queryOptions({ id: item }));
  return (
    data && (
      <div className="mt-4">
        <Proof proof={data} place="page" />
      </div>
    )
  );
}

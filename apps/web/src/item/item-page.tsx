import { itemId, type ItemKindName } from "@checkweigh/domain";
import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { itemName } from "./address";
import { ItemScreen } from "./item-screen";

const NUMBER = /^[1-9]\d{0,9}$/;

interface Props {
  params: Promise<{ owner: string; name: string; number: string }>;
}

export function itemMetadata(kind: ItemKindName): (props: Props) => Promise<Metadata> {
  return async ({ params }) => {
    const { owner, name, number } = await params;
    if (!NUMBER.test(number)) return {};
    return { title: itemName({ kind, repo: `${owner}/${name}`, number: Number(number) }) };
  };
}

export function itemPage(kind: ItemKindName): (props: Props) => Promise<ReactNode> {
  return async function ItemPage({ params }) {
    const { owner, name, number } = await params;
    if (!NUMBER.test(number)) notFound();
    const id = itemId({ repo: `${owner}/${name}`, kind, number: Number(number) });
    return <ItemScreen key={id} id={id} />;
  };
}

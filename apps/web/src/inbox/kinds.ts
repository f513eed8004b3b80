import type { EntryView } from "@checkweigh/api";
import type { InboxKind } from "@checkweigh/domain";
import {
  FileText,
  Hourglass,
  MessageCircleQuestion,
  ShieldCheck,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import { itemName } from "@/item/address";
import type { Tone } from "@/ui/badge";

export const KINDS: Record<InboxKind, { icon: LucideIcon; tone: Tone }> = {
  approval: { icon: ShieldCheck, tone: "accent" },
  diverged: { icon: TriangleAlert, tone: "bad" },
  question: { icon: MessageCircleQuestion, tone: "warn" },
  proposal: { icon: FileText, tone: "accent" },
  stuck: { icon: Hourglass, tone: "warn" },
};

export function subjectOf({ item, repo }: EntryView): string {
  return item ? itemName(item) : (repo ?? "All repositories");
}

export function titleOf(entry: EntryView): string {
  return entry.item?.title ?? subjectOf(entry);
}

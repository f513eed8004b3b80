"use client";
import { clsx } from "clsx";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { Empty } from "@/ui/empty";
import type { Selection } from "@/ui/use-selection";
import { ApproveMany } from "./approve-many";
import { isPlainApproval } from "./cards";
import { LastDayInBrief } from "./last-day";
import { PauseNote } from "./pause-note";
import { Row, RowLink } from "./row";
import type { Cards } from "./use-cards";
import { LAST_DAY, type OpenCard } from "./use-open-card";

interface Props {
  list: Cards;
  place: OpenCard;
  selection: Selection<string>;
}

export function List({ list, place, selection }: Props): ReactNode {
  const { cards } = list;
  const waiting = cards.filter(({ isGone }) => !isGone);
  const inactive = cards.filter((card) => card.isGone && card !== place.card);
  const hasMany = cards.filter(isPlainApproval).length > 1 || selection.chosen.length > 0;
  return (
    <div
      className={clsx(
        "flex shrink-0 flex-col lg:w-80",
        place.id && "max-lg:invisible max-lg:h-0 max-lg:overflow-hidden",
      )}
    >
      <div className="flex h-16 shrink-0 items-center gap-2 border-b px-3">
        <div className="min-w-0 flex-1">
          <h1 className="text-lg font-semibold tracking-tight">Inbox</h1>
          <PauseNote>{`${waiting.length} waiting, oldest first`}</PauseNote>
        </div>
        {cards.length > 0 && (
          <Button
            look="quiet"
            disabled={inactive.length === 0}
            onClick={() => inactive.forEach(list.dismiss)}
          >
            Clear inactive
          </Button>
        )}
      </div>
      <RowLink
        id={LAST_DAY}
        isOpen={place.id === LAST_DAY}
        onOpen={() => place.goTo(LAST_DAY)}
        className="shrink-0 pl-3"
      >
        <LastDayInBrief />
      </RowLink>
      <section aria-label="To decide" className="flex min-h-0 flex-1 flex-col">
        {/* The bar's room is always there, so that a second approval pushes nothing down. */}
        <div className="sticky top-0 z-10 flex h-16 shrink-0 flex-wrap content-center items-center justify-between border-b bg-page px-3 md:max-lg:top-(--banner)">
          {hasMany ? (
            <ApproveMany
              cards={waiting.filter(isPlainApproval)}
              selection={selection}
              onApproved={(card) => list.noteAnswer(card, "approve")}
            />
          ) : (
            <h2 className="self-end text-xs font-medium text-soft">To decide</h2>
          )}
        </div>
        {cards.length > 0 ? (
          <ul className="relative flex-1 overflow-y-auto lg:pb-24">
            {cards.map((card) => (
              <Row
                key={card.key}
                card={card}
                isOpen={card === place.card}
                onOpen={() => place.open(card)}
                selection={isPlainApproval(card) ? selection : undefined}
              />
            ))}
          </ul>
        ) : (
          <div className="p-3">
            <Empty icon={CircleCheck} title="Nothing needs you">
              Approvals, holds, questions, proposals and stuck work appear here as they happen.
            </Empty>
          </div>
        )}
      </section>
    </div>
  );
}

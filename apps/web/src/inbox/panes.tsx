"use client";
import type { EntryView } from "@checkweigh/api";
import { clsx } from "clsx";
import { ArrowLeft, SearchX } from "lucide-react";
import { useEffect, useEffectEvent, type ReactNode } from "react";
import { useScreenKeys } from "@/keyboard/use-screen-keys";
import { useDiffAhead } from "@/steps/diff-loading";
import { Button } from "@/ui/button";
import { Empty } from "@/ui/empty";
import { useSelection } from "@/ui/use-selection";
import { isPlainApproval, nextToDecide, successorOf } from "./cards";
import { EntryPane } from "./entry";
import { LastDay } from "./last-day";
import { List } from "./list";
import { useCards } from "./use-cards";
import { LAST_DAY, useOpenCard } from "./use-open-card";

/** Tailwind's `lg`, from which the list and the entry stand side by side. */
const BOTH_FIT = "(min-width: 64rem)";

/** Opens the next or the previous file of the diff. */
function turnFile(by: 1 | -1): void {
  const files = [...document.querySelectorAll<HTMLDetailsElement>("main details.changed-file")];
  const file = files[Math.max(0, files.findIndex((one) => one.contains(document.activeElement)) + by)];
  if (!file) return;
  file.open = true;
  file.querySelector("summary")?.focus({ preventScroll: true });
  file.scrollIntoView();
}

/** The list beside one open entry. Nothing but the person's own act ever changes which entry is open. */
export function Panes({ entries }: { entries: EntryView[] }): ReactNode {
  const list = useCards(entries);
  const { cards } = list;
  const place = useOpenCard(cards);
  const { id, card, open } = place;
  const selection = useSelection(
    cards.filter((one) => !one.isGone && isPlainApproval(one)).map(({ entry }) => entry.id),
  );
  const next = nextToDecide(cards, card);
  useDiffAhead(next?.entry.step?.hasCode ? next.entry.step.id : null);

  const openOldest = useEffectEvent(() => {
    if (next && !window.location.hash && window.matchMedia(BOTH_FIT).matches) open(next, "replaceState");
  });
  useEffect(() => openOldest(), []);

  function move(by: 1 | -1): void {
    const neighbour = cards[cards.findIndex((one) => one === card) + by];
    if (neighbour) open(neighbour);
  }
  useScreenKeys({
    j: () => move(1),
    k: () => move(-1),
    n: () => turnFile(1),
    p: () => turnFile(-1),
    x: () => card && !card.isGone && selection.toggle(card.entry.id),
  });

  const back = (
    <Button
      look="quiet"
      aria-label="Back to the inbox"
      className="-ml-3 lg:hidden"
      onClick={() => place.goTo("")}
    >
      <ArrowLeft className="size-4" />
    </Button>
  );
  const successor = card && successorOf(cards, card);
  return (
    <div data-panes className="lg:flex lg:h-[calc(100dvh-var(--banner))]">
      <List list={list} place={place} selection={selection} />
      <div
        className={clsx(
          "min-w-0 flex-1 flex-col bg-card max-lg:fixed max-lg:inset-0 max-lg:z-20 max-md:bottom-14 md:top-(--banner) md:left-56 md:border-l lg:flex",
          id ? "flex" : "hidden",
        )}
      >
        {card ? (
          <EntryPane
            key={card.key}
            card={card}
            back={back}
            successor={successor && { entry: successor.entry, open: () => open(successor) }}
            onAnswered={(verb) => list.noteAnswer(card, verb)}
            onMoveOn={() => next && open(next)}
          />
        ) : id && id !== LAST_DAY ? (
          <div role="status" className="space-y-2 p-4">
            {back}
            <Empty icon={SearchX} title="This entry has left the inbox">
              It was decided, or it went stale. Anything newer is in the list.
            </Empty>
          </div>
        ) : (
          <LastDay waiting={entries.length} back={back} />
        )}
      </div>
    </div>
  );
}

"use client";
import type { Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { BelowCards } from "@/inbox/below-cards";
import { EntryCard } from "@/inbox/entry";
import { useCards } from "@/inbox/use-cards";
import { ItemRow } from "@/issues/item-row";
import { statusOf, trpc } from "@/live/trpc";
import { Consist } from "@/train/consist";
import { Code, Empty } from "@/ui/empty";
import { Rows, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { Steady } from "@/ui/steady";
import { Tabs } from "@/ui/tabs";
import { useUrlParam } from "@/ui/use-url-param";
import { Events } from "./events";
import { ItemHeader } from "./item-header";
import { Machine } from "./machine";
import { ProposalTab } from "./proposal-tab";
import { Timeline } from "./timeline";

export function ItemScreen({ id }: { id: string }): ReactNode {
  const query = useQuery(trpc.items.get.queryOptions({ id }));
  if (statusOf(query.error) === 404) {
    return (
      <Empty icon={SearchX} title="Checkweigh has not worked on this">
        {id.startsWith("issue:") ? (
          <>
            To start an issue, add the ready label (<Code>route:ready</Code> by default) or comment{" "}
            <Code>/lfg</Code>. It then appears here.
          </>
        ) : (
          "Check the repository and the number in the address."
        )}
      </Empty>
    );
  }
  return (
    <Loaded query={query} rows={4} docksError>
      {(item) => <Item item={item} />}
    </Loaded>
  );
}

function Item({ item }: { item: Outputs["items"]["get"] }): ReactNode {
  const [wanted, setTab] = useUrlParam("tab");
  const tabs = ["timeline", item.proposal && "proposal", item.kind === "issue" && "path", "events"].filter(
    (name) => typeof name === "string",
  );
  const tab = tabs.includes(wanted) ? wanted : "timeline";
  const list = useCards(item.entries);
  const cards = list.cards.filter(
    ({ entry }) => tab === "timeline" || (tab === "proposal" && entry.kind === "proposal"),
  );
  return (
    <div className="space-y-6">
      <Steady isOn={cards.length > 0} className="-m-1 mb-5 space-y-6 p-1">
        <ItemHeader item={item} />
        {item.train && (
          <div className="card space-y-4 p-4">
            <Consist repo={item.repo} {...item.train} />
          </div>
        )}
        {item.phases.length > 0 && (
          <Section title="Phases">
            <Rows>
              {item.phases.map((phase) => (
                <ItemRow key={phase.id} item={phase} />
              ))}
            </Rows>
          </Section>
        )}
      </Steady>
      <Tabs tabs={tabs} chosen={tab} onChoose={setTab}>
        {cards.map((card) => (
          <EntryCard key={card.key} card={card} list={list} />
        ))}
        {tab === "timeline" && (
          <BelowCards of={list}>
            <Timeline item={item} />
          </BelowCards>
        )}
        {tab === "proposal" && item.proposal && (
          <ProposalTab proposal={item.proposal} isOnCard={cards.some(({ isGone }) => !isGone)} />
        )}
        {tab === "path" && <Machine item={item.id} isOver={item.outcome !== null} />}
        {tab === "events" && <Events item={item.id} />}
      </Tabs>
    </div>
  );
}

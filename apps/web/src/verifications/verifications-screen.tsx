"use client";
import type { ReactNode } from "react";
import { Screen } from "@/ui/layout";
import { Tabs } from "@/ui/tabs";
import { useUrlParam } from "@/ui/use-url-param";
import { Fields } from "./fields";
import { Steps } from "./steps";

export function VerificationsScreen(): ReactNode {
  const [wanted, setTab] = useUrlParam("tab");
  const tab = wanted === "diffsByField" ? wanted : "steps";
  return (
    <Screen title="Verifications" lead="Every step is predicted, then compared with what GitHub shows.">
      <Tabs tabs={["steps", "diffsByField"]} chosen={tab} onChoose={setTab}>
        {tab === "steps" ? <Steps /> : <Fields />}
      </Tabs>
    </Screen>
  );
}

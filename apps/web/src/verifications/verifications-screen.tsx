"use client";
import type { StepStatus } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { StepList } from "@/steps/step-list";
import { Screen } from "@/ui/layout";
import { Tabs } from "@/ui/tabs";
import { useUrlParam } from "@/ui/use-url-param";
import { Fields } from "./fields";

const COMPARED: StepStatus[] = ["verifying", "verified", "overtaken", "unverified", "diverged"];

export function VerificationsScreen(): ReactNode {
  const [wanted, setTab] = useUrlParam("tab");
  const tab = wanted === "diffsByField" ? wanted : "steps";
  return (
    <Screen title="Verifications" lead="Every step is predicted, then compared with what GitHub shows.">
      <Tabs tabs={["steps", "diffsByField"]} chosen={tab} onChoose={setTab}>
        {tab === "steps" ? <StepList noun="verification" statuses={COMPARED} /> : <Fields />}
      </Tabs>
    </Screen>
  );
}

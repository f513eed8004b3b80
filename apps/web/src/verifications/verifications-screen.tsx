"use client";
import type { StepResult } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { StepList } from "@/steps/step-list";
import { Screen } from "@/ui/layout";
import { Tabs } from "@/ui/tabs";
import { useUrlParam } from "@/ui/use-url-param";
import { Fields } from "./fields";

const COMPARED: StepResult[] = [
  "verifying",
  "verified",
  "overtaken",
  "runFailed",
  "testsFailed",
  "runStopped",
  "mended",
  "unverified",
  "diverged",
];

export function VerificationsScreen(): ReactNode {
  const [wanted, setTab] = useUrlParam("tab");
  const tab = wanted === "diffsByField" ? wanted : "steps";
  return (
    <Screen title="Verifications" lead="Every step is predicted, then compared with what happened.">
      <Tabs tabs={["steps", "diffsByField"]} chosen={tab} onChoose={setTab}>
        {tab === "steps" ? <StepList noun="verification" statuses={COMPARED} /> : <Fields />}
      </Tabs>
    </Screen>
  );
}

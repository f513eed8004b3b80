import {
  clip,
  itemId,
  proofStream,
  type ItemKey,
  type ProofIntent,
  type ProofReport,
  type ProofRun,
} from "@checkweigh/domain";
import { gitOf, messageOf, type Engine } from "../engine";
import { send } from "../log/send";
import type { Runners } from "../ports/runners";
import type { Syntax } from "../ports/syntax";
import { prove } from "../proof/prove";
import type { Mask } from "../run/mask";
import { untilStored } from "../run/persist";
import { masking, maskOf } from "../run/secrets";
import { Transcript } from "../run/transcript";
import { proofFolders } from "../run/worktree";
import type { PreparedProof } from "./prepare";

export interface ProverParts {
  runners: Runners;
  syntax: Syntax;
  /** The name under which this worker says that it is alive. */
  worker: string;
  mostAtOnce: number;
}

interface Try extends PreparedProof {
  id: string;
  key: ItemKey;
  run: ProofRun;
  signal: AbortSignal;
}

const MAX_MESSAGE = 1000;

/** Makes one try at a proof, and records how it ended. */
export async function runProof(engine: Engine, parts: ProverParts, attempt: Try): Promise<void> {
  const { id, key, signal } = attempt;
  const item = itemId(key);
  const transcript = new Transcript(engine, item, id);
  const end = await reportOn(engine, parts, attempt, transcript).then(
    (report): ProofIntent => ({ type: "proof.reported", id, report }),
    (error: unknown): ProofIntent => {
      const message = clip(messageOf(signal.aborted ? signal.reason : error), MAX_MESSAGE);
      transcript.add({ at: engine.clock.now(), kind: "notice", text: message });
      return { type: signal.aborted ? "proof.interrupted" : "proof.broke", id, message };
    },
  );
  await transcript.flush();
  await untilStored({ engine }, () => send(engine, proofStream, item, end));
}

async function reportOn(
  engine: Engine,
  { runners, syntax }: ProverParts,
  { key, run, policy, onto, withholdsSecrets, signal }: Try,
  transcript: Transcript,
): Promise<ProofReport> {
  const git = gitOf(engine, key.repo);
  const secrets = policy.setup.length > 0 ? await engine.store.secrets(key.repo) : {};
  const report = await prove(
    { git, runners: masking(runners, secrets), syntax, clock: engine.clock },
    {
      base: run.base,
      head: run.head,
      policy,
      folder: proofFolders(key)[0],
      origin: await git.origin({ name: onto.name, sha: onto.sha }),
      secrets: withholdsSecrets ? {} : secrets,
      signal,
      onEntry: transcript.add,
    },
  );
  return masked(report, maskOf(secrets));
}

/** The names of tests come from a file that the tests wrote, which the masking of output has not seen. */
function masked(report: ProofReport, mask: Mask): ProofReport {
  return {
    ...report,
    findings: report.findings.map((finding) => ({ ...finding, message: mask.text(finding.message) })),
    provingTests: report.provingTests.map((name) => mask.text(name)),
  };
}

import type { Case } from "../given";
import { CHECK_CASES } from "./checks";
import { ISSUE_CASES } from "./issues";
import { PULL_CASES } from "./pulls";
import { REPOSITORY_CASES } from "./repository";

/** What the engine relies on. In this order they can share a repository: the last ones give it CI and a queue. */
export const CASES: Case[] = [...ISSUE_CASES, ...REPOSITORY_CASES, ...PULL_CASES, ...CHECK_CASES];

import { identify, processTag, runningProcess } from "./identity";

/** Calls back once the process that launched this one has ended, looking past a shell between the two. */
export function whenLauncherEnds(callback: () => void): void {
  const parent = identify(process.ppid);
  if (!parent) return;
  const launchers = [process.ppid, ...(parent.program === "sh" ? [parent.parent] : [])];
  const tags = launchers.filter((pid) => identify(pid)).map(processTag);
  const timer = setInterval(() => {
    if (tags.every(runningProcess)) return;
    clearInterval(timer);
    callback();
  }, 500).unref();
}

import { readOptions, USAGE, type Options } from "./options";
import { runSoak } from "./run";

function optionsOrExit(): Options {
  try {
    return readOptions(process.argv.slice(2));
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const options = optionsOrExit();
const began = Date.now();
const { counts, readings, findings, troubles, folder } = await runSoak(options);
const broken = findings.filter(({ breaches }) => breaches.length > 0);
const failed = broken.length + troubles.length;

console.table(Object.fromEntries(Object.entries(counts).sort()));
console.table(readings);
console.log(`${options.issues} issues took ${Math.round((Date.now() - began) / 60_000)} minutes.`);
if (!options.disk) console.log("The disk was never full: that takes --disk.");
for (const { subject, breaches } of broken)
  for (const [law, what] of breaches) console.log(`${subject} breaks ${law}: ${what}.`);
for (const trouble of troubles) console.log(`${trouble}.`);
if (failed > 0) console.log(`The exported log and the mirrors are in ${folder}.`);
console.log(`${findings.length - broken.length} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;

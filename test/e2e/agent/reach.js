// Usage: reach.js HOST…. Prints what each host answers, by each way of asking.
import { ask } from "./ask.js";

for (const host of process.argv.slice(2)) {
  const answers = [];
  for (const how of ["plain", "tunnel", "direct"]) {
    answers.push(
      await ask(how, host).then(
        ({ statusCode }) => statusCode,
        ({ code }) => code,
      ),
    );
  }
  console.log(`${host} ${answers.join(" ")}`);
}
process.exit(0);

import { pastSecondOf } from "./reviewing";
import { REPO, type World } from "./world";

/** Comments in a second of its own, as a person would, and settles. */
export async function tell(world: World, number: number, text: string, token?: string) {
  await pastSecondOf();
  const comment = await world.say(number, text, token);
  await world.settle();
  return comment;
}

/** Our status comments on these issues and pull requests. */
export async function statusesOn(world: World, ...numbers: number[]) {
  const lists = await Promise.all(numbers.map((number) => world.rest("GET", `/issues/${number}/comments`)));
  return lists.flat().filter(({ body }) => body.includes("<!-- checkweigh:status-"));
}

/** The approval that the status comment says to type. */
export async function approvalOn(world: World, number: number): Promise<string> {
  const [status] = await statusesOn(world, number);
  return /`(\/approve \w{7})`/.exec(status.body)[1];
}

/** Why each command there was not done. */
export async function refusalsOn(world: World, number: number): Promise<string[]> {
  return (await world.comments(number)).flatMap((body) => /was not done: (.*)/.exec(body)?.[1] ?? []);
}

/** Lists a GitHub login in Settings, as an admin would. */
export async function giveRole({ store }: World, login: string, role: string): Promise<void> {
  const accounts = { create: { id: login, providerId: "github", accountId: `login:${login}` } };
  await store.prisma.user.create({
    data: { id: login, name: login, email: `${login}@example.com`, role, accounts },
  });
}

/** Someone's pull request from a new branch. Returns its number. */
export async function openPullAs(
  world: World,
  login: string,
  {
    branch = "topic",
    base = "main",
    files = { "theirs.txt": "Theirs.\n" } as Record<string, string>,
    title = "Their change",
  } = {},
): Promise<number> {
  const token = world.sim.addUser(login, "write");
  world.sim.commit(REPO, { branch, files, login });
  return (await world.rest("POST", "/pulls", { head: branch, base, title, body: "Their words." }, token))
    .number;
}

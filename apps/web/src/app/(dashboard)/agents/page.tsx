export { AgentsScreen as default } from "@/agents/agents-screen";

export const metadata = { title: "Agents" };

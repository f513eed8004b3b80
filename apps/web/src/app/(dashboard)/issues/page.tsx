export { IssuesScreen as default } from "@/issues/issues-screen";

export const metadata = { title: "Issues" };

export { PlansScreen as default } from "@/plans/plans-screen";

export const metadata = { title: "Plans" };

export { InsightsScreen as default } from "@/insights/insights-screen";

export const metadata = { title: "Insights" };

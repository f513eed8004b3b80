export { VerificationsScreen as default } from "@/verifications/verifications-screen";

export const metadata = { title: "Verifications" };

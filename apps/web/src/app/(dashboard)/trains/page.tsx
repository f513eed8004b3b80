export { TrainScreen as default } from "@/train/train-screen";

export const metadata = { title: "Train" };

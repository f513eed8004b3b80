import { itemMetadata, itemPage } from "@/item/item-page";

export const generateMetadata = itemMetadata("chore");

export default itemPage("chore");

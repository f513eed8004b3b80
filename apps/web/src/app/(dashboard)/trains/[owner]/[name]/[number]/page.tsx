import { itemMetadata, itemPage } from "@/item/item-page";

export const generateMetadata = itemMetadata("train");

export default itemPage("train");

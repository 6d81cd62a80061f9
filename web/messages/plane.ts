import { catalogue } from ".";
import entries from "./plane.json";

export const { t, message } = catalogue(entries);

import { catalogue } from ".";
import entries from "./data.json";

export const { t, message } = catalogue(entries);

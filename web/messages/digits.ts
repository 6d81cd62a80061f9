import { catalogue } from ".";
import entries from "./digits.json";

export const { t, message } = catalogue(entries);

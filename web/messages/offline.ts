import { catalogue } from ".";
import entries from "./offline.json";

export const { t, message } = catalogue(entries);

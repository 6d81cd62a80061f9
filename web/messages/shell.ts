import { catalogue } from ".";
import entries from "./shell.json";

export const { t, message } = catalogue(entries);

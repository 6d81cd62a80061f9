import { useSignal } from "@preact/signals";
import { message, t } from "../messages/offline";
import { t as shell } from "../messages/shell";
import { download, whyMissing } from "../runtime/files";
import { notify } from "../ui/notices";
import { applyUpdate, offline, update } from "./status";

export function Footer() {
  return (
    <footer>
      <span>{shell("private")}</span>
      {ONE_FILE ? (
        <Licences />
      ) : (
        <>
          <a href="./licences.txt">{shell("licences")}</a>
          <a href="./logitlab-offline.html" download>
            {t("oneFile")}
          </a>
          <Stored />
        </>
      )}
    </footer>
  );
}

function Stored() {
  const waiting = update.value;
  return (
    <span aria-live="polite" data-testid="offline" data-state={offline.value}>
      {offline.value && t(offline.value)}{" "}
      {waiting && (
        <button
          type="button"
          class="quiet"
          data-testid="update"
          onClick={async () => (await applyUpdate(waiting)) || notify(message("otherTabs"))}
        >
          {t("update")}
        </button>
      )}
    </span>
  );
}

function Licences() {
  const text = useSignal("");
  async function read() {
    text.value ||= await download("licences.txt").then(
      (bytes) => new TextDecoder().decode(bytes),
      () => whyMissing("licences.txt").en,
    );
  }
  return (
    <details onToggle={read}>
      <summary>{shell("licences")}</summary>
      <pre lang="en">{text}</pre>
    </details>
  );
}

/** Resetting, undoing, downloading and uploading a student's code. */
import { signal } from "@preact/signals";
import { t } from "../messages/exercises";
import { notify } from "../ui/notices";
import { FileButton } from "../ui/open";
import { save } from "../ui/save";
import { EXERCISES, type Exercise, starter } from "./catalogue";
import { asFile, fromFile } from "./file";
import * as saved from "./saved";

/** The exercises that the last upload changed, with the code that it brought. */
const uploaded = signal<{ file: string; changed: [Exercise, string][] } | null>(null);

export function Files({ exercise }: { exercise: Exercise }) {
  const download = () => {
    const names = EXERCISES.filter((name) => saved.begun(name) || name === exercise);
    const codes = Object.fromEntries(names.map((name) => [name, saved.code(name)]));
    save("logitlab_exercises.py", asFile(codes));
  };
  const upload = async (file: File) => {
    const read = await fromFile(file, exercise);
    if ("refusal" in read) return notify(read.refusal);
    const codes = Object.entries(read.codes) as [Exercise, string][];
    const changed = codes.filter(([name, code]) => code !== saved.code(name));
    for (const [name, code] of changed) saved.replace(name, code);
    uploaded.value = { file: file.name, changed };
  };
  const button = (id: "undo" | "reset" | "download", enabled: boolean, act: () => void) => (
    <button
      type="button"
      class="quiet"
      data-testid={`exercise-${id}`}
      disabled={!enabled}
      onClick={act}
    >
      {t(id)}
    </button>
  );
  return (
    <>
      {button("undo", saved.undoable(exercise), () => saved.undo(exercise))}
      {button("reset", saved.begun(exercise), () => saved.replace(exercise, starter(exercise)))}
      {button("download", true, download)}
      <FileButton label={t("upload")} accept=".py,.txt" onFile={upload} />
    </>
  );
}

/** Says what an upload did, for as long as all of it can be taken back. */
export function Uploaded() {
  if (!uploaded.value) return null;
  const { file, changed } = uploaded.value;
  if (changed.some(([name, code]) => code !== saved.code(name))) return null;
  const undo = () => {
    for (const [name] of changed) saved.undo(name);
    uploaded.value = null;
  };
  const names = changed.map(([name]) => t(`${name}.name`)).join(", ");
  return (
    <p class="alert note" role="status">
      {t(changed.length ? "uploaded" : "uploadedSame", { file, names })}{" "}
      {changed.length > 0 && (
        <button type="button" class="quiet" data-testid="undo-upload" onClick={undo}>
          {t("undoUpload")}
        </button>
      )}
    </p>
  );
}

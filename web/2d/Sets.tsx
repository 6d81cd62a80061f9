import { useMemo } from "preact/hooks";
import { say } from "../messages";
import { t } from "../messages/plane";
import { shown } from "../settings";
import { FileButton, useDroppedFile } from "../ui/open";
import { Panel } from "../ui/Panel";
import { change, openFile } from "./model";
import { marker } from "./paint";
import { chosen, OWN, type PointSet, SETS, sheet, sheetOf, words } from "./points";

const THUMBNAIL_POINTS = 120;

export function Sets() {
  useDroppedFile(openFile);
  const own = sheetOf(OWN);
  return (
    <Panel name="sets" title={t("sets")}>
      <div class="sets">
        {SETS.map((set) => (
          <Choice key={set} set={set} name={t(`set.${set}`)} />
        ))}
        {own && <Choice set={OWN} name={words(own.name)} />}
      </div>
      <div class="row">
        <button
          type="button"
          disabled={chosen.value === OWN}
          onClick={() => change({ seed: (Number(shown("table").seed) + 1) % 2 ** 32 })}
        >
          {t("reseed")}
        </button>
        <FileButton label={t("open")} onFile={openFile} />
      </div>
      <p class="hint">{t("dropHint")}</p>
    </Panel>
  );
}

function Choice({ set, name }: { set: string; name: string }) {
  const found = sheetOf(set)?.original ?? sheetOf(set);
  const thumbnail = useMemo(() => found && <Thumbnail sheet={found} />, [found]);
  return (
    <button
      type="button"
      title={name}
      aria-pressed={chosen.value === set}
      onClick={() => change({ set: set === OWN ? null : set })}
    >
      <svg viewBox="0 0 240 180" aria-hidden="true">
        {thumbnail}
      </svg>
      <span>{name}</span>
    </button>
  );
}

export function Thumbnail({
  sheet: { points, box },
  size = 1.3,
}: {
  sheet: PointSet;
  size?: number;
}) {
  const [left, right, bottom, top] = box;
  const stride = Math.ceil(points.xs.length / THUMBNAIL_POINTS);
  const dots = Array.from({ length: points.xs.length / stride }, (_, count) => {
    const index = count * stride;
    const { path, ink } = marker(points.labels[index]);
    const across = (240 * (points.xs[index] - left)) / (right - left);
    const down = (180 * (top - points.ys[index])) / (top - bottom);
    return <path d={path} fill={ink} transform={`translate(${across} ${down}) scale(${size})`} />;
  });
  return <>{dots}</>;
}

/** What the reader did with the open file. */
export function FileNotes() {
  const notes = sheet.value?.notes;
  if (!notes?.length) return null;
  return (
    <Panel name="reader" title={t("notes", { name: words(sheet.value?.name ?? "") })}>
      <p class="hint">{notes.map(say).join(" ")}</p>
    </Panel>
  );
}

import { signal, useSignalEffect } from "@preact/signals";
import { t } from "../messages/digits";
import type { Numbers } from "../runtime/contract";
import { call } from "../runtime/jobs";
import { python } from "../runtime/python";
import { Panel } from "../ui/Panel";
import { Gallery } from "./Gallery";

interface Grid {
  pictures: Numbers[];
  labels: Numbers;
}

const samples = call<{ seed: number }, Grid>("digits.samples");
const seed = signal(0);
const grid = signal<Grid | null>(null);

export function Samples() {
  useSignalEffect(() => {
    if (python.state.value !== "ready") return;
    samples({ seed: seed.value }).then((found) => {
      grid.value = found ?? grid.value;
    });
  });
  const shuffle = (
    <button type="button" onClick={() => seed.value++}>
      {t("shuffle")}
    </button>
  );
  const { pictures = [], labels = [] } = grid.value ?? {};
  return (
    <Panel name="samples" title={t("samples")} hint={t("samplesHint")} actions={shuffle}>
      <Gallery
        name="samples"
        pictures={pictures}
        label={(i) => t("sample", { digit: labels[i] })}
      />
    </Panel>
  );
}

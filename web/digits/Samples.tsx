import { signal, useSignalEffect } from "@preact/signals";
import { t } from "../messages/digits";
import type { Numbers } from "../runtime/contract";
import { call } from "../runtime/jobs";
import { python } from "../runtime/python";
import { Panel } from "../ui/Panel";
import { Gallery } from "./Gallery";
import { report } from "./model";

interface Grid {
  pictures: Numbers[];
  labels: Numbers;
}

const samples = call<{ seed: number }, Grid>("digits.samples");
const seed = signal(0);
const grid = signal<(Grid & { seed: number }) | null>(null);

export function Samples() {
  useSignalEffect(() => {
    report.value; // a new model shows that a download which failed has come after all
    const wanted = { seed: seed.value };
    if (python.state.value !== "ready" || grid.peek()?.seed === wanted.seed) return;
    samples(wanted).then((found) => {
      if (found) grid.value = { ...wanted, ...found };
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

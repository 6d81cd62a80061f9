import { setLink } from "../link";
import { t } from "../messages/regularisation";
import { t as words } from "../messages/sweep";
import { Chart } from "../ui/Chart";
import { Lambda } from "../ui/controls";
import { count, figure } from "../ui/format";
import { Alert } from "../ui/notices";
import { Panel } from "../ui/Panel";
import { FEWEST, size, total } from "./problem";
import { StudyBar } from "./StudyBar";
import { type Score, shortPercent } from "./SweepCharts";
import { curves } from "./studies";

export function Curves() {
  const { points = [], done } = curves.found.value ?? {};
  const x = points.map((point) => point.size);
  const chart = (measure: keyof Score, format?: (value: number) => string) => (
    <div data-testid={`curve-${measure}`}>
      <Chart
        name={`learning-curve-${measure}`}
        height={280}
        x={{ label: t("sizeAxis"), log: true, range: [FEWEST, total.value], format: count }}
        y={{ label: words(measure), format }}
        series={[
          { label: words("training"), x, y: points.map((p) => p.train[measure]), points: true },
          {
            label: words("validation"),
            x,
            y: points.map((p) => p.validation[measure]),
            points: true,
          },
        ]}
        mark={size.value ? { x: size.value } : undefined}
        onPick={(rows) => setLink({ size: rows < total.value ? rows : null })}
      />
      <p class="hint">{t(`curveHint.${measure}`)}</p>
    </div>
  );
  const update = () => curves.update();
  const [first, last] = [points[0], points.at(-1)];
  return (
    <Panel name="curves" title={t("curves")} actions={<StudyBar name="curves" />}>
      <Lambda kind="digits" onChange={update} onSlide={update} />
      <Alert message={curves.job.error.value} />
      <div class="chart-pair">
        {chart("accuracy", shortPercent)}
        {chart("loss")}
      </div>
      <div class="findings" role="status" data-testid="curves-gap">
        {done === 1 && last && (
          <b>
            {t("gap", {
              few: count(first.size),
              wide: figure(100 * first.gap, 2),
              many: count(last.size),
              narrow: figure(100 * last.gap, 2),
            })}
          </b>
        )}
      </div>
      <Alert message={points.find((point) => point.note)?.note} note />
    </Panel>
  );
}

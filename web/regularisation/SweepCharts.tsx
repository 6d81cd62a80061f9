import type { ComponentChildren } from "preact";
import { t } from "../messages/sweep";
import type { Message } from "../runtime/contract";
import { Chart } from "../ui/Chart";
import { figure, percent } from "../ui/format";
import "./sweep.css";

export interface Score {
  accuracy: number;
  loss: number;
}

/** `describe_point` in py/page/points.py. */
export interface SweepPoint {
  lambda: number;
  train: Score;
  validation: Score;
  penalty: number;
  note?: Message | null;
}

interface Props<Point> {
  /** In any order, and as many as have arrived. */
  points: Point[];
  /** The λ in use, and the λ that did best on validation. */
  taken?: number;
  best?: number;
  onPick: (lambda: number) => void;
  /** Stands on each λ's button. It gets no point while that λ is still to come. */
  picture?: (point?: Point) => ComponentChildren;
}

const COUNT = 13;

export const shortPercent = (share: number) => `${figure(100 * share, 4)}%`;

/** Accuracy and loss against λ. A click on either, or on the buttons below, takes a λ. */
export function SweepCharts<Point extends SweepPoint>(props: Props<Point>) {
  const { taken, best, onPick, picture } = props;
  const points = [...props.points].sort((a, b) => a.lambda - b.lambda);
  const x = points.map((point) => point.lambda);
  const line = (label: string, read: (point: Point) => number) => ({
    label,
    x,
    y: points.map(read),
    points: true,
  });
  const shared = {
    x: { label: t("lambdaAxis"), log: true, range: [0.001, 1000] as [number, number] },
    mark: taken ? { x: taken } : undefined,
    height: 200,
    onPick,
  };
  const toCome = Array.from({ length: COUNT - points.length }, () => (
    <button type="button" disabled>
      {picture?.()}…<small />
    </button>
  ));

  return (
    <>
      <div class="chart-pair">
        <div data-testid="sweep-accuracy">
          <Chart
            {...shared}
            name="sweep-accuracy"
            y={{ label: t("accuracy"), format: shortPercent }}
            series={[
              line(t("training"), (point) => point.train.accuracy),
              line(t("validation"), (point) => point.validation.accuracy),
            ]}
          />
          <p class="hint">{t("accuracyHint")}</p>
        </div>
        <div data-testid="sweep-loss">
          <Chart
            {...shared}
            name="sweep-loss"
            y={{ label: t("loss") }}
            series={[
              line(t("trainingLoss"), (point) => point.train.loss),
              line(t("validationLoss"), (point) => point.validation.loss),
              line(t("penalty"), (point) => point.penalty),
            ]}
          />
          <p class="hint">{t("lossHint")}</p>
        </div>
      </div>
      <fieldset class="lambda-choices" aria-label={t("choices")} data-testid="lambda-choices">
        {toCome}
        {points.map((point) => (
          <button
            type="button"
            key={point.lambda}
            aria-pressed={point.lambda === taken}
            onClick={() => onPick(point.lambda)}
          >
            {picture?.(point)}
            <span class="unseen">{t("take")}</span> {point.lambda}{" "}
            <span class="unseen">{t("validation")}</span>{" "}
            <small class={point.lambda === best ? "best" : undefined}>
              {point.lambda === best ? `★ ${t("best")}` : percent(point.validation.accuracy, 1)}
            </small>
          </button>
        ))}
      </fieldset>
    </>
  );
}

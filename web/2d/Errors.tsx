import { t } from "../messages/plane";
import { Chart } from "../ui/Chart";
import { Confusion } from "../ui/Confusion";
import { figure, percent } from "../ui/format";
import { Panel } from "../ui/Panel";
import { frame } from "./model";
import { sheet, words } from "./points";

/** Which mistakes the model makes on its training points. */
export function Errors() {
  const [fit, now] = [frame.value, sheet.value];
  if (!fit || !now) return null;
  const names = fit.classes.map((label) => words(now.classes[label] ?? ""));
  if (!fit.roc) {
    return (
      <Panel name="tally" title={t("tally")} hint={t("tallyHint")}>
        <Confusion classes={names} marks={fit.train} />
      </Panel>
    );
  }
  const { falseRate, trueRate, area, mark } = fit.roc;
  const rate = (label: string) => ({ label, range: [-0.03, 1.03] as [number, number] });
  return (
    <Panel name="roc" title={t("roc")} hint={t("rocHint")}>
      <Chart
        name="roc"
        x={rate(t("falseRate"))}
        y={rate(t("trueRate"))}
        series={[
          { label: t("trueRate"), x: falseRate, y: trueRate },
          { label: t("guessing"), x: falseRate, y: falseRate },
        ]}
        mark={mark}
      />
      <p class="hint" data-testid="roc">
        {t("rocReading", {
          threshold: figure(fit.threshold),
          name: names[1],
          caught: percent(mark.y, 1),
          alarms: percent(mark.x, 1),
          area: area.toFixed(3),
        })}
      </p>
    </Panel>
  );
}

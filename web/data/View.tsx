import { useLayoutEffect } from "preact/hooks";
import { Answer } from "../digits/Answer";
import { Gallery } from "../digits/Gallery";
import { Pad } from "../digits/Pad";
import { Samples } from "../digits/Samples";
import { Weights } from "../digits/Weights";
import { t } from "../messages/data";
import { call } from "../runtime/jobs";
import { useLinkOpened } from "../settings";
import { Panel } from "../ui/Panel";
import { Downloads, Predictions } from "./Away";
import { Coefficients } from "./Coefficients";
import "./data.css";
import { Opener } from "./Opener";
import { Asking, Preview } from "./Preview";
import { Errors, Marked, Result } from "./Result";
import { Sweep } from "./Sweep";
import { followLink, leave, question, type Study, study } from "./study";

const warmUp = call<object, null>("data.tables.warm_up");

export default function YourDataView() {
  useLinkOpened(() => {
    if (!study.peek()) warmUp({});
    followLink();
  });
  useLayoutEffect(() => leave, []);
  const [now, asked] = [study.value, question.value];
  return (
    <div class={now || asked ? "panels data" : "panels data empty"}>
      <Opener />
      {asked && <Asking key={`question ${asked.key}`} asked={asked} />}
      {now && <Findings key={now.key} study={now} />}
    </div>
  );
}

function Findings({ study }: { study: Study }) {
  const { learnt, weights, samples, pad } = study;
  return (
    <>
      {pad && <Pad />}
      {pad && <Answer />}
      {learnt ? <Result study={study} learnt={learnt} /> : pad && <Marked study={study} />}
      {weights && <Coefficients study={study} weights={weights} />}
      {pad && <Weights />}
      {pad && !samples && <Samples />}
      {samples && (
        <Panel name="pictures" title={t("samples")} hint={t("samplesHint")}>
          <Gallery
            name="samples"
            pictures={samples.pictures}
            label={(i) => t("sample", { digit: samples.labels[i] })}
          />
        </Panel>
      )}
      {learnt && (
        <>
          <Preview study={study} />
          <Errors study={study} learnt={learnt} />
          <Sweep study={study} learnt={learnt} />
        </>
      )}
      <Predictions study={study} />
      {learnt && <Downloads digits={!weights} />}
    </>
  );
}

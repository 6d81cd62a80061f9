import { t } from "../messages/digits";
import { call } from "../runtime/jobs";
import { Panel } from "../ui/Panel";
import { Legend, Signed } from "../ui/pictures";
import { SnapshotButton } from "../ui/Snapshot";
import { save } from "../ui/save";
import { figures } from "./model";

const theta = call<object, string>("digits.theta");
const modelFile = call<object, Uint8Array<ArrayBuffer>>("digits.model_file");

export function Weights() {
  const { limit, sketches } = figures.value.weights;
  const download = (label: string, name: string, make: () => Promise<BlobPart | undefined>) => (
    <button
      type="button"
      class="quiet"
      onClick={() => make().then((file) => file && save(name, file))}
    >
      <span aria-hidden="true">↓</span> {label}
    </button>
  );
  const actions = (
    <>
      <Legend limit={limit} />
      <SnapshotButton name="weights" of=".weights" />
      {download("theta.txt", "theta.txt", () => theta({}))}
      {download(t("modelFile"), "model.npz", () => modelFile({}))}
    </>
  );
  const hint = t(sketches[0].angles ? "weightsEdges" : "weightsPixels");
  return (
    <Panel name="weights" title={t("weights")} hint={hint} actions={actions}>
      <div class="weights" data-testid="weights">
        {sketches.map((sketch, digit) => (
          <figure>
            <Signed sketch={sketch} limit={limit} label={t("weightsOf", { digit })} />
            <figcaption>{digit}</figcaption>
          </figure>
        ))}
      </div>
    </Panel>
  );
}

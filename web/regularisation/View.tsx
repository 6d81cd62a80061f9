import { useEffect } from "preact/hooks";
import { useLinkOpened } from "../settings";
import { Compare } from "./Compare";
import { Curves } from "./Curves";
import { dropBadValues, show } from "./problem";
import "./regularisation.css";
import { job, updateTrials } from "./runs";
import { Setup } from "./Setup";
import { Sweep } from "./Sweep";
import { curves, sweep } from "./studies";

const COMPARE = { Panels: Compare, work: { job, update: updateTrials } };
const PARTS = {
  sweep: { Panels: Sweep, work: sweep },
  curves: { Panels: Curves, work: curves },
  compare: COMPARE,
  "compare-models": COMPARE,
  "compare-solvers": COMPARE,
};

function stopAllBut(kept?: object) {
  for (const { work } of Object.values(PARTS)) if (work !== kept) work.job.control("stop");
}

/** Works out what the link now asks for, and nothing else. */
function update() {
  const { work } = PARTS[show.value];
  stopAllBut(work);
  work.update();
}

export default function RegularisationView() {
  useLinkOpened(() => {
    dropBadValues();
    update();
  });
  useEffect(() => stopAllBut, []);
  const { Panels } = PARTS[show.value];
  return (
    <div class="panels">
      <Setup onChange={update} />
      <Panels />
    </div>
  );
}

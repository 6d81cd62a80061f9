import { t } from "../messages/regularisation";
import { JobBar } from "../ui/training";
import { curves, sweep } from "./studies";

/** A study's progress, or at rest the button that starts it. */
export function StudyBar({ name }: { name: "sweep" | "curves" }) {
  const study = { sweep, curves }[name];
  if (study.job.state.value !== "idle") return <JobBar job={study.job} />;
  return (
    <button type="button" data-testid={name} onClick={() => study.run()}>
      {t(`${name}Again`)}
    </button>
  );
}

import { address, type Link, openLink } from "../link";
import { t } from "../messages/plane";
import { Panel } from "../ui/Panel";

const EXPERIMENTS = {
  descend: { set: "exams", solver: "gd" },
  diverge: { set: "exams", solver: "gd", scale: "none" },
  line: { set: "ring" },
  overfit: { set: "ring", degree: "6", lambda: "0" },
  tame: { set: "ring", degree: "6", show: "lambdas" },
  three: { set: "blobs", degree: "2", solver: "gd" },
} satisfies Record<string, Link>;

export function Experiments() {
  const entries = Object.entries(EXPERIMENTS) as [keyof typeof EXPERIMENTS, Link][];
  return (
    <Panel name="experiments" title={t("experiments")}>
      <div class="experiments">
        {entries.map(([name, settings]) => (
          <a
            key={name}
            class="button"
            href={address({ view: "2d", ...settings })}
            onClick={(event) => {
              if (event.ctrlKey || event.metaKey) return;
              event.preventDefault();
              openLink({ view: "2d", ...settings });
              document.querySelector(".panel-plane")?.scrollIntoView({ block: "nearest" });
            }}
          >
            <b>{t(`try.${name}`)}</b>
            <span class="hint">{t(`why.${name}`)}</span>
          </a>
        ))}
      </div>
    </Panel>
  );
}

import { useSignal } from "@preact/signals";
import { t } from "../messages/data";
import { t as shell } from "../messages/shell";
import { figure } from "../ui/format";
import { Panel } from "../ui/Panel";
import { SnapshotButton } from "../ui/Snapshot";
import { saveCsv } from "../ui/save";
import { usePages } from "./Pages";
import type { Study } from "./study";

const SIDE_BY_SIDE = innerWidth > 700 ? 3 : 1; // classes
const FEATURES = 10;

/** The weights by name, as bars in a table. */
export function Coefficients({
  study,
  weights,
}: {
  study: Study;
  weights: Required<Study>["weights"];
}) {
  const { names, theta } = weights;
  // A lone row of θ speaks for the second class.
  const rows = study.classes.slice(-theta.length).map((name, at) => ({ name, theta: theta[at] }));
  const picked = useSignal(0);
  const shown = rows.length > SIDE_BY_SIDE ? [rows[picked.value] ?? rows[0]] : rows;
  const ranked = names
    .map((name, i) => {
      const values = shown.map(({ theta }) => theta[i + 1]);
      return { name, values, size: Math.max(...values.map(Math.abs)) };
    })
    .sort((a, b) => b.size - a.size);
  const [features, pages] = usePages(ranked, FEATURES);
  const limit = ranked[0].size || 1;

  const saveAll = () =>
    saveCsv(
      "coefficients",
      [t("feature"), ...rows.map(({ name }) => name)],
      [t("bias"), ...names].map((name, i) => [name, ...theta.map((row) => row[i])]),
    );
  const actions = (
    <>
      {rows.length > SIDE_BY_SIDE && (
        <label class="field">
          <span>{t("class")}</span>
          <select
            value={picked.value}
            onChange={(event) => {
              picked.value = Number(event.currentTarget.value);
            }}
          >
            {rows.map(({ name }, at) => (
              <option value={at}>{name}</option>
            ))}
          </select>
        </label>
      )}
      <SnapshotButton name="coefficients" of=".coefficients" />
      <button type="button" class="quiet" title={shell("saveCsv")} onClick={saveAll}>
        CSV
      </button>
    </>
  );
  const hint = t(study.settings.scale === "standard" ? "weightsStandard" : "weightsRaw");
  return (
    <Panel name="coefficients" title={t("weights")} hint={hint} actions={actions}>
      <table class="coefficients" data-testid="coefficients">
        <thead>
          <tr>
            <th scope="col">{t("feature")}</th>
            {shown.map(({ name }) => (
              <th scope="col">{t("forClass", { name })}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {features.map(({ name, values }) => (
            <tr>
              <th scope="row">{name}</th>
              {values.map((value) => (
                <td
                  class={value < 0 ? "against" : "for"}
                  style={{ "--share": Math.abs(value) / limit }}
                >
                  <i />
                  <span>{figure(value)}</span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{t("bias")}</th>
            {shown.map(({ theta }) => (
              <td>{figure(theta[0])}</td>
            ))}
          </tr>
        </tfoot>
      </table>
      {pages}
    </Panel>
  );
}

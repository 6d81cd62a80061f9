import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { t } from "../messages/shell";
import { figure } from "./format";
import { type Cell, saveCsv } from "./save";

interface Props {
  name: string;
  header: string[];
  rows: () => Cell[][];
  onPicture: () => void;
  /** The legend. */
  children?: ComponentChildren;
}

/** What stands under any chart: its legend, its numbers as a table, and ways to save it. */
export function Exports({ name, header, rows, onPicture, children }: Props) {
  const open = useSignal(false);
  const toggle = () => {
    open.value = !open.value;
  };
  return (
    <figcaption class="exports">
      <span class="keys">{children}</span>
      <span class="tools">
        <button type="button" class="quiet" aria-expanded={open.value} onClick={toggle}>
          {t("table")}
        </button>
        <button type="button" class="quiet" title={t("savePicture")} onClick={onPicture}>
          PNG
        </button>
        <button
          type="button"
          class="quiet"
          title={t("saveCsv")}
          onClick={() => saveCsv(name, header, rows())}
        >
          CSV
        </button>
      </span>
      {open.value && <Table label={name} header={header} rows={rows()} />}
    </figcaption>
  );
}

/** A table that scrolls, by keyboard too, when it is too large. */
export function Table({
  label,
  header,
  rows,
}: {
  label: string;
  header: string[];
  rows: Cell[][];
}) {
  const text = (cell: Cell) => (typeof cell === "number" ? figure(cell, 5) : cell);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling area must take the focus
    <section class="scroll" tabIndex={0} aria-label={t("tableOf", { name: label })}>
      <table>
        <thead>
          <tr>
            {header.map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...rest]) => (
            <tr>
              <th scope="row">{text(first)}</th>
              {rest.map((cell) => (
                <td>{text(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** Turns the pointer and the keyboard into a cursor on the plane, and into edits. */
import { computed, signal } from "@preact/signals";
import { retrain } from "./model";
import { Scale } from "./paint";
import { add, move, type Place, remove, type Sheet, sheet, undo } from "./points";

export const ERASER = -1;
export const pickedTool = signal(1);
/** The class of new points, or the eraser. One past the last class starts a new class. */
export const tool = computed(() =>
  pickedTool.value <= (sheet.value?.classes.length ?? 0) ? pickedTool.value : 0,
);

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const SLOP = 4; // pixels that a press may wander and still be a click

interface Cursor extends Place {
  /** The point under it. */
  index?: number;
  keyboard?: boolean;
}

/** One for each canvas. */
export class Editor {
  readonly cursor = signal<Cursor | null>(null);
  /** The point being carried, and whether it has moved yet. */
  readonly held = signal<{ index: number; moved: boolean } | null>(null);
  canvas: HTMLCanvasElement | null = null;
  private press: { across: number; down: number; wandered: boolean } | null = null;

  get scale() {
    return new Scale(this.canvas as HTMLCanvasElement, (sheet.value as Sheet).box);
  }

  private nearest(across: number, down: number, reach: number) {
    const [{ points, hidden }, scale] = [sheet.value as Sheet, this.scale];
    let found: number | undefined;
    for (let index = hidden; index < points.xs.length; index++) {
      const gap = Math.hypot(
        scale.across(points.xs[index]) - across,
        scale.down(points.ys[index]) - down,
      );
      if (gap <= reach) [found, reach] = [index, gap];
    }
    return found;
  }

  private goTo(across: number, down: number, reach: number, keyboard = false) {
    const [place, held] = [this.scale.place(across, down), this.held.value];
    if (held) {
      move(held.index, place, held.moved);
      this.held.value = { ...held, moved: true };
      retrain("follow");
    }
    const index = held?.index ?? this.nearest(across, down, reach);
    if (index === undefined) this.cursor.value = { ...place, keyboard };
    else this.goToPoint(index, keyboard);
  }

  private goToPoint(index: number, keyboard: boolean) {
    const { xs, ys } = (sheet.value as Sheet).points;
    this.cursor.value = { x: xs[index], y: ys[index], index, keyboard };
  }

  private addPoint(at: Cursor) {
    add(at, tool.value);
    this.goToPoint((sheet.value as Sheet).points.xs.length - 1, !!at.keyboard);
    retrain("follow");
  }

  private removePoint({ index, ...place }: Cursor) {
    if (index === undefined) return;
    remove(index);
    this.held.value = null;
    this.cursor.value = place;
    retrain("follow");
  }

  private hover({ offsetX, offsetY, pointerType }: PointerEvent) {
    if (!this.held.value && !this.scale.contains(offsetX, offsetY)) this.cursor.value = null;
    else this.goTo(offsetX, offsetY, pointerType === "touch" ? 14 : 8);
  }

  private release = () => {
    this.press = this.held.value = null;
  };

  private key(event: KeyboardEvent, at: Cursor) {
    const { points, hidden } = sheet.value as Sheet;
    const [key, scale, drawn] = [event.key, this.scale, points.xs.length - hidden];
    const turn = { n: 1, p: -1 }[key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (key !== "z") return false;
      this.release();
      undo();
      this.cursor.value = { x: at.x, y: at.y, keyboard: true };
      retrain("follow");
    } else if (key in ARROWS) {
      const [right, down] = ARROWS[key].map((way) => way * (event.shiftKey ? 40 : 8));
      this.goTo(scale.across(at.x) + right, scale.down(at.y) + down, 5, true);
    } else if (turn && drawn) {
      this.release();
      const from = at.index === undefined ? Math.min(0, -turn) : at.index - hidden;
      this.goToPoint(hidden + ((from + turn + drawn) % drawn), true);
    } else if (key === "Delete" || key === "Backspace") this.removePoint(at);
    else if (key === "Escape") this.release();
    else if (key !== "Enter" && key !== " ") return false;
    else if (this.held.value) this.release();
    else if (tool.value === ERASER) this.removePoint(at);
    else if (at.index === undefined) this.addPoint(at);
    else this.held.value = { index: at.index, moved: false };
    return true;
  }

  private centre(): Cursor {
    const [left, right, bottom, top] = (sheet.value as Sheet).box;
    return { x: (left + right) / 2, y: (bottom + top) / 2, keyboard: true };
  }

  readonly handlers = {
    onPointerDown: (event: PointerEvent) => {
      if (event.button || !event.isPrimary) return;
      this.release();
      this.hover(event);
      this.press = { across: event.offsetX, down: event.offsetY, wandered: false };
      const index = this.cursor.value?.index;
      if (index === undefined || tool.value === ERASER) return;
      this.held.value = { index, moved: false };
      this.canvas?.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: PointerEvent) => {
      const { press } = this;
      if (!event.isPrimary || (this.held.value && !press)) return; // the keyboard has the point
      if (press) {
        press.wandered ||=
          Math.hypot(event.offsetX - press.across, event.offsetY - press.down) > SLOP;
        if (!press.wandered) return;
      }
      this.hover(event);
    },
    onPointerUp: (event: PointerEvent) => {
      if (!event.isPrimary) return;
      const at = this.cursor.value;
      if (at && this.press && !this.press.wandered) {
        if (tool.value === ERASER) this.removePoint(at);
        else if (at.index === undefined) this.addPoint(at);
      }
      this.release();
    },
    onPointerCancel: () => {
      this.release();
      this.cursor.value = null;
    },
    // A finger leaves as soon as it lifts, and its reading should stay.
    onPointerLeave: (event: PointerEvent) => {
      if (event.pointerType !== "touch" && !this.held.value) this.cursor.value = this.press = null;
    },
    // A finger on a point drags it; anywhere else it scrolls the page.
    onTouchStart: (event: TouchEvent) => this.held.value && event.preventDefault(),
    onFocus: () => {
      if (this.canvas?.matches(":focus-visible")) this.cursor.value ??= this.centre();
    },
    onBlur: () => {
      this.release();
      this.cursor.value = null;
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (this.key(event, this.cursor.value ?? this.centre())) event.preventDefault();
    },
  };
}

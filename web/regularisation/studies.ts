/** The sweep and the learning curves: jobs whose points arrive one by one. */
import { effect, signal } from "@preact/signals";
import { Job } from "../runtime/jobs";
import type { Key } from "../settings";
import type { Weights } from "../ui/pictures";
import type { Marks } from "../ui/training";
import { settings, size, total } from "./problem";
import type { SweepPoint } from "./SweepCharts";

interface Found<Point> {
  done: number;
  total: number;
  points: Point[];
}

class Study<Report extends Found<SweepPoint>> {
  readonly job: Job<object, Report, Report>;
  /** Unlike the job's progress, this stays when the job is stopped. */
  readonly found = signal<Report | null>(null);
  private question = "";
  private finished = false;

  /** `args` holds just what the answer depends on, so that it is not worked out twice. */
  constructor(
    name: string,
    private args: () => object,
  ) {
    this.job = new Job(name);
    effect(() => this.keep(this.job.progress.value));
  }

  async run() {
    this.question = JSON.stringify(this.args());
    this.found.value = null;
    this.finished = false;
    const report = await this.job.run(this.args(), 100);
    if (report) this.finished = true;
    this.keep(report);
  }

  /** Runs, unless this very question is answered or being answered. */
  update() {
    const begun = this.job.state.value !== "idle" || this.finished;
    if (!begun || this.question !== JSON.stringify(this.args())) this.run();
  }

  private keep(report?: Report | null) {
    if (!report) return;
    this.found.value = report;
    total.value = report.total;
  }
}

const PROBLEM: Key[] = ["data", "features", "model", "degree", "scale", "seed"];
const only = (keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, `${settings.value[key]}`]));

export type Frame = SweepPoint & { weights: Weights };

export const sweep = new Study<
  Found<Frame> & { rows: number; best?: SweepPoint & { test: Marks } }
>("regularisation.sweep", () => ({ named: only(PROBLEM), size: size.value }));

export const curves = new Study<Found<SweepPoint & { size: number; gap: number }>>(
  "regularisation.learning_curve",
  () => ({ named: only([...PROBLEM, "lambda"]) }),
);

/** The two ways in which views use Python: a call that answers, and a job that takes a while. */
import { batch, computed, signal } from "@preact/signals";
import { notify } from "../ui/notices";
import type { Command, Message, Numbers } from "./contract";
import { python, type Request } from "./python";

/** A typed function of py/page. If it fails, the user is told and the answer is undefined. */
export function call<Args extends object, Result>(name: string) {
  return async (args: Args) => {
    const { result, error } = await python.request(name, args).outcome;
    if (error) notify(error);
    return result as Result | undefined;
  };
}

/** Runs `work` one at a time; of the requests that pile up meanwhile, only the newest is kept. */
export function newestOnly<Args>(work: (args: Args) => Promise<void>) {
  let next: [Args] | null = null;
  let busy = false;
  return async (args: Args) => {
    next = [args];
    if (busy) return;
    busy = true;
    while (next) {
      const [newest] = next;
      next = null;
      await work(newest);
    }
    busy = false;
  };
}

export interface Curve {
  steps: Numbers;
  costs: Numbers;
}

/** What `Watched` in py/page/common.py reports of a solver. */
export interface SolverProgress {
  done: number;
  step: number;
  secondsLeft: number;
  cost: number;
  curve: Curve;
}

type JobState = "idle" | "training" | "paused";
const jobs = signal<{ state: { value: JobState } }[]>([]);

export const activity = computed(() => {
  const states = jobs.value.map((job) => job.state.value);
  return (["training", "paused"] as const).find((state) => states.includes(state));
});

/** A generator of py/page. Starting it again stops the earlier run: the newest always wins. */
export class Job<Args extends object, Progress, Result> {
  readonly state = signal<JobState>("idle");
  readonly progress = signal<Progress | null>(null);
  /** The last good result. A failed or stopped run leaves it in place. */
  readonly result = signal<Result | null>(null);
  readonly error = signal<Message | null>(null);
  private request: Request | null = null;
  private next: (() => void) | null = null;
  private followed = false;

  constructor(
    private name: string,
    private worker = python,
  ) {
    jobs.value = [...jobs.peek(), this];
  }

  /** `interval` is the time between progress reports, in milliseconds. */
  async run(args: Args, interval = 200): Promise<Result | undefined> {
    this.request?.control("stop");
    const report = (progress: Progress) => {
      if (this.request !== request) return;
      this.progress.value = progress;
      this.next?.();
    };
    const request = this.worker.request(this.name, args, report, interval);
    this.request = request;
    this.next = null;
    this.followed = false;
    batch(() => {
      this.state.value = "training";
      this.error.value = null;
    });

    const { result, error } = await request.outcome;
    const newest = this.request === request;
    batch(() => {
      // A run may finish before its stop arrives. Python has then kept its result, so show it.
      if (result !== undefined) this.result.value = result as Result;
      if (!newest) return;
      this.error.value = error ?? null;
      this.progress.value = null;
      if (this.next) this.next();
      else this.rest();
    });
    return newest ? (result as Result) : undefined;
  }

  /** For a slider or a dragged point: each run gets to show something before the next begins. */
  follow(args: Args, interval = 45) {
    const begin = () => {
      this.run(args, interval);
      this.followed = true;
    };
    if (this.request && this.followed && this.state.peek() === "training") this.next = begin;
    else begin();
  }

  control(command: Command) {
    if (!this.request) return;
    this.request.control(command);
    if (command === "stop") this.rest();
    else this.state.value = command === "resume" ? "training" : "paused";
  }

  private rest() {
    this.request = this.next = null;
    batch(() => {
      this.state.value = "idle";
      this.progress.value = null;
    });
  }
}

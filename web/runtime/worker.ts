/** Runs the page's requests in Python, taking turns among them. */
import { expose } from "comlink";
import type { PyodideAPI } from "pyodide";
import type { PyCallable, PyProxy } from "pyodide/ffi";
import type { Command, Host, Outcome, WorkerApi } from "./contract";
import { complete, startPyodide, supply } from "./pyodide";
import { nextTurn } from "./turn";

type Answer = Outcome & { needs?: string; progress?: unknown };

/** The requests that need no more than Python starts with. */
const FIRST = ["common.check_link", "pad.read"];

let host: Host;
let pyodide: PyodideAPI;
let Task: PyCallable;
let completed: Promise<void> | undefined;
let advancing = 0; // the request whose Python is running
const controls = new Map<number, { command: Command; wake?: () => void }>();

/** Python objects must be let go of by hand, or they leak. */
function using<T>(proxy: PyProxy, use: (proxy: PyProxy) => T): T {
  try {
    return use(proxy);
  } finally {
    proxy.destroy();
  }
}

async function attempt(id: number, name: string, args: object, interval: number): Promise<Answer> {
  const task = using(pyodide.toPy(args), (converted) => Task(name, converted));
  try {
    let reported = performance.now();
    for (let control = controls.get(id); control && control.command !== "stop";) {
      const { command } = control;
      const due = command !== "resume" || performance.now() - reported >= interval;
      advancing = id;
      const answer: Answer = using(
        command === "pause" ? task.progress() : task.advance(due, command === "step"),
        (proxy) => proxy.toJs({ create_pyproxies: false }),
      );
      if ("result" in answer || answer.error || answer.needs) return answer;
      if (answer.progress) {
        host.progress(id, answer.progress);
        reported = performance.now();
        if (command === "step") control.command = "pause";
      }
      if (command === "pause") await new Promise<void>((wake) => Object.assign(control, { wake }));
      else await nextTurn();
    }
    return { stopped: true };
  } finally {
    task.close();
    task.destroy();
  }
}

const api: WorkerApi = {
  async boot(page) {
    host = page;
    setInterval(() => host.alive(), 1000);
    pyodide = await startPyodide(host);
    Task = pyodide.pyimport("page.task").Task;
    // For work that cannot yield, such as a student's own loop.
    pyodide.registerJsModule("worker", {
      progress(value: PyProxy) {
        host.progress(advancing, value.toJs({ create_pyproxies: false }));
      },
    });
  },

  async run(id, name, args, interval) {
    controls.set(id, { command: "resume" });
    const supplied = new Set<string>();
    try {
      if (!FIRST.includes(name)) {
        completed ??= complete(pyodide, host.file).catch((error) => {
          completed = undefined; // the next request tries again
          throw error;
        });
        await completed;
      }
      for (;;) {
        const answer = await attempt(id, name, args, interval);
        if (!answer.needs) return answer;
        if (supplied.has(answer.needs)) return { fault: `${answer.needs} did not install` };
        supplied.add(answer.needs);
        await supply(pyodide, host.file, answer.needs);
      }
    } catch (error) {
      if (error instanceof pyodide.ffi.PythonError) return { fault: error.message };
      throw error;
    } finally {
      controls.delete(id);
    }
  },

  control(id, command) {
    const control = controls.get(id);
    if (!control) return;
    control.command = command;
    control.wake?.();
  },
};

expose(api);

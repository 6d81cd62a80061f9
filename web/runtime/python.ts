/** Owns a worker: starts it, passes requests on, and notices when it dies. */
import { batch, signal } from "@preact/signals";
import { type Endpoint, proxy, type Remote, transfer, wrap } from "comlink";
import { message } from "../messages/shell";
import type { Command, Host, Message, Outcome, WorkerApi } from "./contract";
import { compiled, download, INTERPRETER, whyMissing } from "./files";
import { inflated } from "./inflate";

const STARTUP_FILES = ["worker.js", INTERPRETER, "python.pack", "lab.pack"];
const SILENT_SECONDS = 20;
const BOOT_SECONDS = 90;

export interface Request {
  outcome: Promise<Outcome>;
  control(command: Command): void;
}

/** A Worker, or something that stands in for one. */
export interface Spawned extends Endpoint {
  terminate(): void;
  onerror: ((event: ErrorEvent) => void) | null;
}

/** Starts the worker's script, which is a classic one with no imports. */
export type Spawn = (script: Blob) => Spawned | Promise<Spawned>;

/** From a blob, because a worker loaded by address is not bound by the page's security policy. */
const fromBlob: Spawn = (script) => new Worker(URL.createObjectURL(script));

export class Python {
  readonly state = signal<"loading" | "ready" | "error">("loading");
  readonly failure = signal<Message | null>(null);
  private worker?: Spawned;
  private api?: Promise<Remote<WorkerApi>>;
  private watchdog?: number;
  private lastId = 0;
  private open = new Map<number, { progress?(value: never): void; end(outcome: Outcome): void }>();

  constructor(private spawn = fromBlob) {}

  /** Starts afresh. Whatever the old worker was doing ends as stopped. */
  start() {
    this.terminate();
    this.state.value = "loading";
    const current = () => this.api === api;
    const fail = (why: Message) => {
      if (!current()) return;
      this.terminate();
      this.show("error", why);
    };

    let silent = 0;
    const host: Host = {
      async file(name) {
        const shared = await download(name);
        // Packs are inflated here because the worker is busy starting Pyodide.
        const bytes = name.endsWith(".pack") ? await inflated(shared) : shared.slice();
        return transfer(bytes, [bytes.buffer]);
      },
      compiled,
      progress: (id, value) => this.open.get(id)?.progress?.(value as never),
      alive: () => {
        if (silent > SILENT_SECONDS && this.state.value === "error") this.show("ready", null);
        silent = 0;
      },
    };

    // A silent worker may only be slow, so it is left running, and forgiven if it speaks again.
    Promise.all(STARTUP_FILES.map(download)).then(
      () => {
        if (!current()) return;
        let waited = 0;
        this.watchdog = setInterval(() => {
          if (document.hidden) return;
          if (this.state.value === "loading") {
            if (++waited > BOOT_SECONDS) fail(message("workerDied"));
          } else if (++silent > SILENT_SECONDS) this.show("error", message("workerDied"));
        }, 1000);
      },
      (error) => fail(explain(error)),
    );

    const boot = async (resolve: (remote: Remote<WorkerApi>) => void) => {
      const script = new Blob([await download("worker.js")], { type: "text/javascript" });
      const worker = await this.spawn(script);
      if (!current()) return worker.terminate();
      this.worker = worker;
      worker.onerror = () => fail(message("workerDied"));
      const remote = wrap<WorkerApi>(worker);
      await remote.boot(proxy(host));
      resolve(remote);
      this.show("ready", null);
    };
    const api = new Promise<Remote<WorkerApi>>((resolve) =>
      boot(resolve).catch((error) => fail(explain(error))),
    );
    this.api = api;
  }

  terminate() {
    this.worker?.terminate();
    this.worker = this.api = undefined;
    clearInterval(this.watchdog);
    for (const request of this.open.values()) request.end({ stopped: true });
  }

  /** Calls "module.function" in py/page, once Python is up. */
  request<P>(name: string, args: object, progress?: (value: P) => void, interval = 100): Request {
    const id = ++this.lastId;
    const api = this.api;
    const outcome = new Promise<Outcome>((end) => {
      if (!api) return end({ stopped: true });
      this.open.set(id, { progress, end });
      api
        .then((worker) => worker.run(id, name, args, interval))
        .then(end, (error) => {
          if (error.name !== "DownloadError") {
            this.terminate();
            this.show("error", explain(error));
          }
          end({ error: explain(error) });
        });
    }).then((outcome): Outcome => {
      this.open.delete(id);
      if (!outcome.fault) return outcome;
      console.error(outcome.fault);
      return { error: message("fault", { detail: outcome.fault.trim().split("\n").at(-1) }) };
    });
    return { outcome, control: (command) => api?.then((worker) => worker.control(id, command)) };
  }

  private show(state: "ready" | "error", failure: Message | null) {
    batch(() => {
      this.state.value = state;
      this.failure.value = failure;
    });
  }
}

function explain(error: Error): Message {
  return error.name === "DownloadError"
    ? whyMissing(error.message)
    : message("fault", { detail: error.message });
}

/** The lab's own worker. */
export const python = new Python();

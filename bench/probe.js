// Runs in the page before the lab does, and gives the benchmark its stopwatches.
const probe = { longest: 0, answers: [], readyAt: 0, unanswered: new Set() };
window.probe = probe;

probe.find = (id) => document.querySelector(`[data-testid="${id}"]`);
probe.state = () => probe.find("app")?.dataset.state;
probe.frame = () => new Promise(requestAnimationFrame);

/** Resolves once the next frame has been painted. */
probe.painted = () => probe.frame().then(() => scheduler.postTask(() => {}));

probe.until = (holds) =>
  new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!holds()) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document, { subtree: true, attributes: true, childList: true });
  });

/** Seconds from `act` until the work that it starts is done and on screen. */
probe.time = async (act) => {
  const start = performance.now();
  const began = probe.until(() => probe.state() === "training");
  act();
  await began;
  await probe.until(() => probe.state() === "ready");
  await probe.painted();
  return (performance.now() - start) / 1000;
};

probe
  .until(() => probe.state() === "ready")
  .then(() => {
    probe.readyAt = performance.now();
  });

new PerformanceObserver((list) => {
  for (const task of list.getEntries()) probe.longest = Math.max(probe.longest, task.duration);
}).observe({ type: "longtask" });

window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener("message", ({ data }) => {
      probe.unanswered.delete(data.id);
      probe.answers = [...probe.answers.slice(-9), data.value];
      probe.onAnswer?.(data.value);
    });
  }

  postMessage(message, transfer) {
    if (message.path?.[0] === "run") probe.unanswered.add(message.id);
    super.postMessage(message, transfer);
  }
};

// Put before the worker's script, so that the benchmark can see Python's memory.
function watchMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    self.memory ??= made.exports?.memory ?? args[1]?.env?.memory;
    return made;
  };
}

// Refuses to load NumKong, as a browser without relaxed SIMD does.
function refuseNumkong() {
  WebAssembly.Instance = class extends WebAssembly.Instance {
    constructor(...args) {
      super(...args);
      if ("PyInit__numkong" in this.exports) throw new WebAssembly.CompileError("no relaxed SIMD");
    }
  };
}

window.Blob = class extends Blob {
  constructor(parts, options) {
    const first = `(${watchMemory})(); ${probe.withoutNumkong ? `(${refuseNumkong})();` : ""}`;
    super(options?.type === "text/javascript" ? [first, ...parts] : parts, options);
  }
};

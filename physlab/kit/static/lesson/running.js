// Tells the bar what Python is doing, and gives it Stop and Try again.

const LONG_BUSY_MS = 1000; // a playing view is busy for a moment at every frame

// JupyterLite keeps its kernel's worker to itself, so this is the one way to stand between the two.
function watchWorkers() {
  const tab = `physlab ${Math.random()}`;
  new BroadcastChannel(`physlab ${SITE}`).onmessage = ({ data }) => {
    if ((data.tab ?? tab) !== tab) return;
    if (data.failed) show({ failure: data.failed });
    if ("fetching" in data) show({ fetching: data.fetching });
  };
  window.Worker = class extends Worker {
    constructor(address, options) {
      const isKernel = String(address).includes("pyodide-kernel-extension");
      super(address, isKernel ? { ...options, name: tab } : options);
      if (isKernel) watchKernelWorker(this);
    }
  };
}

function watchKernelWorker(worker) {
  const valve = new OutputValve((_kernelMessage) => worker.dispatchEvent(new MessageEvent("message", { data: { _kernelMessage } })));
  worker.addEventListener("error", () => state.isReady || show({ failure: "the kernel's script did not load" }));
  worker.addEventListener("message", (event) => {
    if (!event.isTrusted) return; // the valve's own
    const { _kernelMessage, keepsFiles, name, value } = event.data;
    if (valve.take(_kernelMessage)) event.stopImmediatePropagation();
    if (keepsFiles !== undefined) show({ keepsFiles });
    // JupyterLite fetches a few files of its own, and only logs that it could not.
    if (name === "throw" && !state.isReady) show({ failure: state.failure || value.value.message || "unknown" });
  });
}

function followPython({ sessionContext, content }) {
  let busyTimer, lastCode;
  const follow = (now) => {
    clearTimeout(busyTimer);
    if (now === "busy") busyTimer = setTimeout(() => show({ isBusy: true }), LONG_BUSY_MS);
    else if (now === "idle") show({ isBusy: false, isReady: true, ...(!state.isReady && { failure: "" }) });
    else show({ isBusy: false, isReady: false, fetching: "" });
  };
  sessionContext.statusChanged.connect((_, now) => follow(now));
  follow(sessionContext.session?.kernel?.status);
  sessionContext.iopubMessage.connect((_, { header, content: { code } }) => {
    if (header.msg_type !== "execute_input") return;
    lastCode = code;
    show({ hasRun: true, wasStopped: false, failure: "" });
  });

  // Python in a browser cannot be interrupted without headers that most hosts do not send. A restart ends its worker.
  button("stop").onclick = () => {
    show({ wasStopped: true, isBusy: false });
    sessionContext.restartKernel();
  };
  button("retry").onclick = () => {
    show({ failure: "" });
    if (!state.isReady) return sessionContext.restartKernel();
    const cell = content.widgets.find(({ model }) => model.type === "code" && model.sharedModel.source === lastCode);
    cell?.constructor.execute(cell, sessionContext);
  };
}

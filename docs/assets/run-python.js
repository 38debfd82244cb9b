// Downloads Python once, and keeps a worker that no reader's edit has touched.
const SITE = new URL("..", import.meta.url);
const DOWNLOAD_FAILED = "Python could not be downloaded.";

const files = {}; // by path in the site; a retry keeps those that arrived
let manifest;
let idleWorker;

async function get(path, signal) {
  // The library's wheel keeps its name when it changes, so ask whether a cached copy is current.
  const response = await fetch(new URL(path, SITE), { signal, cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

async function download(signal, report) {
  report("Downloading Python…", 0);
  manifest = await (await get("runtime/manifest.json", signal)).json();
  const sizes = Object.entries(manifest.sizes);
  const total = sizes.reduce((sum, [, size]) => sum + size, 0);
  let received = 0;
  const count = (bytes) => report("Downloading Python…", (received += bytes) / total);
  for (const [path, size] of sizes) {
    if (files[path]?.size === size) {
      count(size);
      continue;
    }
    const reader = (await get(path, signal)).body.getReader();
    const chunks = [];
    for (let chunk; (chunk = (await reader.read()).value); count(chunk.length)) chunks.push(chunk);
    files[path] = new Blob(chunks);
    if (files[path].size !== size) throw new Error(`${path} is incomplete`);
  }
}

function isDownloaded() {
  return manifest && Object.entries(manifest.sizes).every(([p, size]) => files[p]?.size === size);
}

function startWorker() {
  const worker = new Worker(new URL("run-worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ site: SITE.href, manifest, files });
  worker.ready = new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ failure: DOWNLOAD_FAILED });
  });
  return worker;
}

function execute(worker, { page, source, signal, report, print }) {
  return new Promise((resolve, reject) => {
    const settle = ({ failure }) => (failure ? reject(new Error(failure)) : resolve());
    signal.onabort = () => reject(signal.reason);
    report("Starting Python…");
    worker.ready.then((outcome) => {
      if (outcome.failure || signal.aborted) return settle(outcome);
      report("Running…");
      worker.onmessage = ({ data }) => (typeof data === "string" ? print(data) : settle(data));
      worker.postMessage({ page, source });
    });
  });
}

export async function run(job) {
  if (!isDownloaded()) {
    await download(job.signal, job.report).catch((cause) => {
      throw new Error(DOWNLOAD_FAILED, { cause });
    });
  }
  job.signal.throwIfAborted();
  const worker = idleWorker ?? startWorker();
  idleWorker = undefined;
  try {
    await execute(worker, job);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  // Edited code may have changed anything, even numpy. The next Python starts while they read.
  if (job.isEdited) worker.terminate();
  idleWorker = job.isEdited ? startWorker() : worker;
}

// Runs the C++ engine. Only a worker can read a part of a user's file on demand, and here long work cannot freeze the page.
/** @import { Engine } from "./engine.js" */
/** @import { FromWorker, NamedFile, ToWorker } from "./protocol.js" */
import createEngine from "./engine.js";

const DEMO_FILES = ["wmx.obj.xz", "wmsetus.obj.xz", "texl.obj.xz", "rail.obj.xz", "chara.one.xz"];
/** Each drop gets a folder of its own. Messages leave it out, so that they name files as the user does. */
const DROP_FOLDER = /\/dropped\/\d+\//g;
const EIO = 29;

let printed = "";
let drops = 0;
let bytesRead = 0;

/** @param {FromWorker} message @param {Transferable[]} transfer */
function post(message, transfer = []) {
  self.postMessage(message, { transfer });
}

/** @param {string[]} urls @returns {Promise<Blob[]>} */
async function download(urls) {
  const responses = await Promise.all(urls.map((url) => fetch(url)));
  const total = responses.reduce((sum, response) => sum + Number(response.headers.get("Content-Length")), 0);
  let bytes = 0;
  return Promise.all(responses.map((response) => {
    if (!response.ok || !response.body) {
      throw new Error(`${response.url}: cannot be fetched: the server says ${response.status}`);
    }
    const counter = new TransformStream({
      transform(/** @type {Uint8Array} */ piece, controller) {
        bytes += piece.length;
        post({ bytes, total });
        controller.enqueue(piece);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  }));
}

/** Reports how much is read, and makes a file that has changed since it was dropped an error that C++ can handle.
 * @param {Engine} engine */
function watchReads(engine) {
  const operations = engine.WORKERFS.stream_ops;
  const read = operations.read;
  operations.read = (...parameters) => {
    try {
      const count = read(...parameters);
      if (Math.floor((bytesRead + count) / 1e6) > Math.floor(bytesRead / 1e6)) {
        post({ bytes: bytesRead + count, total: 0 });
      }
      bytesRead += count;
      return count;
    } catch {
      throw new engine.FS.ErrnoError(EIO);
    }
  };
}

/** @param {Engine} engine @param {string} folder @param {NamedFile[]} files @returns {string[]} the topmost paths */
function mount(engine, folder, files) {
  engine.FS.mkdirTree(folder);
  engine.FS.mount(engine.WORKERFS, { blobs: files }, folder);
  return [...new Set(files.map((file) => `${folder}/${file.name.split("/")[0]}`))];
}

/** @returns {Promise<Engine>} */
async function load() {
  const [code, ...demo] = await download(["engine.bin", ...DEMO_FILES.map((name) => `demo/${name}`)]);
  const wasmBinary = await new Response(code.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const print = (/** @type {string} */ line) => void (printed += `${line}\n`);
  const engine = await createEngine({ wasmBinary, print, printErr: print });
  mount(engine, "/packed", demo.map((data, index) => ({ name: DEMO_FILES[index], data })));
  return engine;
}

/** @param {Engine} engine @param {ToWorker} message */
function answer(engine, { request, files }) {
  const paths = files.length > 0 ? mount(engine, `/dropped/${++drops}`, files) : [];
  const text = engine.stringToNewUTF8(JSON.stringify({ ...request, paths, packed: "/packed", folder: "/demo" }));
  const reply = JSON.parse(engine.UTF8ToString(engine._psx_web_answer(text)).replace(DROP_FOLDER, ""));
  engine._free(text);
  if (reply.width !== undefined) {
    const start = engine._psx_web_picture();
    reply.pixels = engine.HEAPU8.slice(start, start + 4 * reply.width * reply.height).buffer;
  }
  if (request.do === "begin") {
    watchReads(engine);
  }
  return reply;
}

const loading = load();

self.addEventListener("message", async (/** @type {MessageEvent<ToWorker>} */ event) => {
  let reply;
  try {
    const engine = await loading;
    printed = "";
    bytesRead = 0;
    reply = answer(engine, event.data);
  } catch (error) {
    reply = { error: `the engine has failed, so reload the page: ${error}` };
  }
  post({ reply, printed: printed.replace(DROP_FOLDER, "") }, reply.pixels ? [reply.pixels] : []);
});

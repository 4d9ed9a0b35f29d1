// What the page uses of engine.js, which Emscripten writes.

type Read = (stream: unknown, buffer: Int8Array, offset: number, length: number, position: number) => number;

export interface Engine {
  _psx_web_answer(request: number): number;
  _psx_web_picture(): number;
  _free(pointer: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(pointer: number): string;
  HEAPU8: Uint8Array<ArrayBuffer>;
  WORKERFS: { stream_ops: { read: Read } };
  FS: {
    mkdirTree(path: string): void;
    mount(type: unknown, options: { blobs: { name: string; data: Blob }[] }, path: string): void;
    ErrnoError: new (errno: number) => Error;
  };
}

export default function createEngine(options: {
  wasmBinary: ArrayBuffer;
  print(line: string): void;
  printErr(line: string): void;
}): Promise<Engine>;

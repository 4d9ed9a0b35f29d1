// The requests that tools/web/workbench.cpp answers, and the messages between the page and its worker.

export interface Picture {
  width: number;
  height: number;
  pixels: ArrayBuffer;
}

export interface Choices {
  version: string;
  instructionSet: string;
  /** The keys of each action, by their names in a key file. */
  keys: Record<string, string[]>;
  views: string[];
}

export interface World {
  /** Null for the demo. */
  game: string | null;
  mods: string[];
  places: string[];
  save: string | null;
  slots: number[];
  /** The slot that the world started from, or 0. */
  slot: number;
}

export interface Program {
  name: string;
  region: string;
  controller: string;
}

export interface Inspection {
  names: string[];
  firstFrame: number;
  diff: { same: boolean; report: string; frame: number } | null;
}

export interface OpenedWorld { opened: "world"; world: World }
export interface OpenedProgram { opened: "program"; program: Program }
export interface OpenedInspection { opened: "inspection"; inspection: Inspection }
export type Opened = OpenedWorld | OpenedProgram | OpenedInspection;

export interface Saved {
  bytes: number[];
  world: World;
}

export interface Controls {
  /** As in a scenario, such as "up cross left_x=-90". */
  pad: string;
  rewind: boolean;
  /** Whether a key was used last, and not a game pad or the touch pad. */
  keyboard: boolean;
}

export interface LiveFrame extends Picture {
  frame: number;
  /** The length of the scenario that is playing, or 0. */
  scriptedFrames: number;
  microseconds: number;
  hash: string;
}

export interface WorldFrame extends LiveFrame {
  stateHash: string;
  position: [number, number];
  events: string[];
  saved: Saved | null;
}

export interface ProgramFrame extends LiveFrame {
  tty: string;
  stop: string | null;
}

export interface FrameSummary {
  clocks: number;
  fieldClocks: number;
  hash: string;
}

export interface Point { x: number; y: number }
export interface Box extends Point { width: number; height: number }

export interface Moment {
  /** 0 for recording A, and 1 for B. */
  side: number;
  frame: number;
  /** Null for the end of the frame. */
  command: number | null;
  view: string;
}

export interface Sight extends Picture {
  commandCount: number;
  commands: { index: number; number: number; text: string }[];
  chosen: { text: string; reach: Box } | null;
}

export interface PixelEvent {
  text: string;
  drawn: boolean;
  frame: number;
  number: number;
}

export interface Cost { name: string; clocks: number }
export interface Costs { clocksPerSecond: number; parts: Cost[]; groups: Cost[]; changes: string }

/** Each request's own fields, and its reply. */
export interface Requests {
  begin: [object, Choices];
  open: [{ compare: boolean }, Opened];
  openDemo: [object, OpenedWorld];
  startWorld: [{ place: string; slot: number; vehicle: string; encounters: boolean }, OpenedWorld];
  playWorld: [Controls & { view: string }, WorldFrame];
  save: [object, { saved: Saved | null }];
  restartProgram: [{ region: string; controller: string }, OpenedProgram];
  playProgram: [Controls, ProgramFrame];
  inspectWorld: [object, OpenedInspection];
  inspectProgram: [object, OpenedInspection];
  readOn: [{ known: number[] }, { frames: FrameSummary[][]; more: boolean }];
  look: [Moment & { difference: boolean }, Sight];
  pixel: [Moment & Point, { heading: string; events: PixelEvent[] }];
  findCommand: [Moment & { number: number }, { index: number }];
  costs: [Moment, Costs];
}

/** A user's file, with its path inside the drop. */
export interface NamedFile { name: string; data: Blob }

export interface ToWorker {
  request: { do: string };
  /** These appear in the engine's file system, and the request gets their `paths`. */
  files: NamedFile[];
}

export type FromWorker =
  /** `total` is 0 if it is not known. */
  | { bytes: number; total: number }
  /** `printed` is what the engine wrote to standard error. Replies come in the order of the requests. */
  | { reply: { error?: string; pixels?: ArrayBuffer }; printed: string };

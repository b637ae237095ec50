// What the page and its workers send each other.

import type { Failure } from "../../../studio/web/lib/api.js";

/** A file of the user's. */
export type Entry = {
  path: string;
  size: number;
  modified: number;
  /** Its bytes, unless there are `pieces`. */
  blob: Blob;
  /** The parts of a remembered file that were kept, in order. */
  pieces?: Piece[];
};

/** The bytes from `start` up to `end` of a file, which lie from `at` in its entry's blob. */
export type Piece = { start: number; end: number; at: number };

/** What an engine opens. With no name, it is the demo. */
export type Picks = { name: string | null; game: Entry[]; mod: Entry[] | null };

/** All that an engine needs to give the same answers as another. */
export type State = { picks: Picks; unsaved: Uint8Array | null };

export type Reply = {
  id: number;
  value?: unknown;
  failure?: Failure;
  /** Whether the cause is that a file of the user's could not be read. */
  isUnread?: boolean;
  /** Whether the engine is of no more use. */
  isFatal?: boolean;
};

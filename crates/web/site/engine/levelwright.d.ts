// The module that wasm-bindgen makes of `crates/web/src`, where each name is explained.

export function initSync(source: { module: WebAssembly.Module }): unknown;
export function editsIn(unsaved: Uint8Array): string[];

type Bytes = Uint8Array<ArrayBuffer>;

declare class Owned {
  free(): void;
}

export class Files extends Owned {
  add(
    path: string,
    size: number,
    reader: { read(offset: number, buffer: Uint8Array): string | undefined },
  ): void;
  paths(): string[];
  read(place: number): Bytes;
}

export class Studio extends Owned {
  constructor(name: string | null, game: Files, modded: Files | null);
  moveOnto(other: Studio): void;
  refresh(): void;
  restore(unsaved: Uint8Array | null): void;
  unsaved(): Bytes | undefined;
  status(): string;
  run(command: string): string;
  answer(name: string, request: string): Response;
  hasMod(): boolean;
  takeWritten(): Files;
  zip(files: Files): Bytes;
  readWhatIsNeeded(): void;
}

export class Response extends Owned {
  json(): string | undefined;
  bytes(): Bytes | undefined;
}

export class Leader extends Owned {
  constructor(studio: Studio, request: string);
  absorb(answer: string): void;
  takeLines(): string;
  isOver(): boolean;
}

export class Helper extends Owned {
  constructor(studio: Studio, request: string);
  answer(start: number, end: number): string;
}

// What Chromium has of the File System Access API, and TypeScript's own library lacks.

type AccessMode = { mode: "read" | "readwrite" };

declare function showDirectoryPicker(options: AccessMode): Promise<FileSystemDirectoryHandle>;

interface FileSystemHandle {
  queryPermission(options: AccessMode): Promise<PermissionState>;
  requestPermission(options: AccessMode): Promise<PermissionState>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

/** Only a worker has it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

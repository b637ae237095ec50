// Disc images for the site's tests.

import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes the least that makes a folder's `files/` a GameCube disc. */
export function addSystemFiles(folder) {
  const [boot, bi2, apploader, dol] = [0x440, 0x2000, 0x60, 0x180].map((it) => Buffer.alloc(it));
  boot.write("GPVE01");
  boot.writeUInt32BE(0xc2339f3d, 0x1c);
  boot.write("Test", 0x20);
  bi2[0x1b] = 1;
  apploader[0x17] = 0x40;
  // One section of 0x80 bytes, just after the header.
  [dol[2], dol[0x93]] = [1, 0x80];
  mkdirSync(join(folder, "sys"), { recursive: true });
  const files = { "boot.bin": boot, "bi2.bin": bi2, "apploader.img": apploader, "main.dol": dol };
  for (const [name, bytes] of Object.entries(files))
    writeFileSync(join(folder, "sys", name), bytes);
}

export const DATA = process.env.LEVELWRIGHT_TEST_DATA;

/** Lays out the real game's cave data as an extracted disc. */
export function extractRetail(folder) {
  addSystemFiles(folder);
  const options = { recursive: true, dereference: true };
  cpSync(join(DATA, "pikmin2-retail/user"), join(folder, "files/user"), options);
}

// Runs the Khronos glTF validator: node tools/validate-gltf.mjs FILE.glb... (- is standard input).
// Exit status: 0 if no file has an error, 1 if one has, 2 if no file was named.
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import validator from "gltf-validator";

const SEVERITIES = ["error", "warning"];

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error("usage: node validate-gltf.mjs FILE.glb...");
  process.exitCode = 2;
}
for (const file of files) {
  const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file));
  const { issues } = await validator.validateBytes(new Uint8Array(bytes), { maxIssues: 0 });
  const serious = issues.messages.filter(({ severity }) => severity < SEVERITIES.length);
  serious.sort((a, b) => a.severity - b.severity);
  for (const { severity, code, pointer, message } of serious.slice(0, 20)) {
    console.log(`${file}: ${SEVERITIES[severity]} ${code} at ${pointer ?? "/"}: ${message}`);
  }
  console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  if (issues.numErrors > 0) process.exitCode = 1;
}

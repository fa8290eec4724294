// Answers command lines with a built site's own engine:  engine.js SITE
// Each line of input is {words, folder, files}, and gets a line {json, printed, written, seconds}.
// The files are in base64, and the seconds are CPU time.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gunzipSync } from "node:zlib";

import { sessionsOf } from "../../src/web/node_session.js";
import { reportOfEnd } from "../../src/web/page/session.js";

const site = process.argv[2];
const parts = readdirSync(site)
  .filter((name) => name.endsWith(".bin"))
  .map((name) => [name.split("-")[0], gunzipSync(readFileSync(join(site, name)))]);
const startSession = await sessionsOf(Object.fromEntries(parts));

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

let session = startSession();
for await (const line of createInterface(process.stdin)) {
  const { words, folder, files } = JSON.parse(line);
  let printed = "";
  session.onProgress = (progress) => (printed += progress.printed);
  await session.ready;
  const before = process.cpuUsage();
  const reply = await session
    .ask({
      folder,
      files: mapValues(files, (text) => Buffer.from(text, "base64")),
      engine: { words },
    })
    .catch((ended) => {
      session = startSession();
      return { json: JSON.stringify(reportOfEnd(ended)), printed: "", written: {} };
    });
  const { user, system } = process.cpuUsage(before);
  const written = mapValues(reply.written, (bytes) => Buffer.from(bytes).toString("base64"));
  const seconds = (user + system) / 1e6;
  console.log(
    JSON.stringify({ json: reply.json, printed: printed + reply.printed, written, seconds }),
  );
}
session.end();

// Bundle the card into the integration. With --check, fail if the committed files differ.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const OUTPUT_DIRECTORY = "../custom_components/indoor_forecast/frontend";
const MAX_GZIPPED_BYTES = 60_000;

const { outputFiles, metafile } = await build({
  entryPoints: ["src/index.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: "es2021",
  legalComments: "none",
  banner: { js: "// Built from card/ by `npm run build`. For its libraries, see LICENSES.txt." },
  metafile: true,
  write: false,
});
const bundle = outputFiles[0].text;
const libraries = new Set(
  Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([, input]) => input.bytesInOutput)
    .flatMap(([path]) => path.match(/(?<=node_modules\/)(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licenses = [...libraries]
  .sort()
  .map((name) => `== ${name} ==\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`)
  .join("\n");

const size = gzipSync(bundle).length;
console.log(`The card is ${size} bytes gzipped.`);
if (size > MAX_GZIPPED_BYTES)
  throw new Error(`The bundle exceeds ${MAX_GZIPPED_BYTES} bytes gzipped.`);
for (const [name, text] of [
  ["indoor-forecast-card.js", bundle],
  ["LICENSES.txt", licenses],
]) {
  const path = `${OUTPUT_DIRECTORY}/${name}`;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text)
    throw new Error(`${name} does not match its source. Run "npm run build" in card/.`);
}

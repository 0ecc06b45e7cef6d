// Holds the pages' scripts and styles to the browsers in .browserslistrc.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import browserslist from "browserslist";
import doiuse from "doiuse";
import { ESLint } from "eslint";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";
import postcss from "postcss";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const STATIC = join(HERE, "../../src/lastmatch/web/static");
const BROWSERS = browserslist(undefined, { path: HERE });
const support = createRequire(import.meta.url)("@mdn/browser-compat-data");

// These belong to one kind of device, or have a fallback beside them.
const HARMLESS_CSS = ["css3-cursors", "css3-cursors-grab", "css3-cursors-newer", "css-resize", "css-touch-action", "extended-system-fonts"];

// Each of these must be caught, or the check is not working.
const TOO_NEW = [
  ["a.js", "export const sort = (list) => list.toSorted();"],
  ["a.js", "export const groups = Object.groupBy([], String);"],
  ["a.js", "export const pattern = /(?<=a)b/;"],
  ["a.js", "export class A { static {} }"],
  ["a.js", "export const send = (form) => form.requestSubmit();"],
  ["a.js", "export const names = (map) => map.keys().map(String);"],
  ["a.js", "requestIdleCallback(() => {});"],
  ["a.css", "a { & b { color: red; } }"],
  ["a.css", "a:has(b) { color: red; }"],
  ["a.css", "a { color: color-mix(in srgb, red, blue); }"],
  ["a.css", "@media (width > 1px) { a { color: red; } }"],
  ["a.css", "@container (min-width: 1px) { a { color: red; } }"],
];

function everywhere({ __compat: { support: since } }) {
  return BROWSERS.every((browser) => {
    const [name, version] = browser.replace("ios_saf", "safari_ios").split(" ");
    return [since[name]].flat().some(({ version_added: added, prefix, flags }) =>
      !prefix && !flags && added && parseFloat(added.replace("≤", "")) <= parseFloat(version));
  });
}

/** The plugins cannot tell a value's type. So a method is refused by its name, if no type has it in all our browsers. */
function missingMethods() {
  const { builtins } = support.javascript;
  const members = Object.values({ ...support.api, ...builtins.Intl, ...builtins })
    .filter((type) => type.__compat && everywhere(type))
    .flatMap(Object.entries)
    .filter(([name, member]) => member.__compat && /^\w+$/.test(name))
    .map(([name, member]) => ({ name: name.replace(/_static$/, ""), usable: everywhere(member) }));
  const usable = new Set(members.filter((member) => member.usable).map(({ name }) => name));
  return [...new Set(members.map(({ name }) => name))].filter((name) => !usable.has(name));
}

const refusedCall = (test, message) => ({ selector: `CallExpression[callee.property.type="Identifier"]${test}`, message });

const eslint = new ESLint({
  cwd: STATIC,
  overrideConfigFile: true,
  overrideConfig: [
    compat.configs["flat/recommended"],
    es.configs["flat/restrict-to-es2022"],
    {
      languageOptions: { ecmaVersion: 2022, globals: globals.browser },
      settings: { browsers: BROWSERS, lintAllEsApis: true },
      rules: {
        "no-undef": "error",
        "no-unused-vars": "error",
        // Newer than 2022, but in all our browsers.
        "es-x/no-array-prototype-findlast-findlastindex": "off",
        // Older than 2023, but not in Safari 15.
        "es-x/no-class-static-block": "error",
        "es-x/no-regexp-lookbehind-assertions": "error",
        "no-restricted-syntax": [
          "error",
          ...missingMethods().map((name) => refusedCall(`[callee.property.name="${name}"]`, `Some of our browsers lack ${name}().`)),
          refusedCall(
            '[callee.property.name!="next"][callee.object.callee.property.name=/^(keys|values|entries)$/][callee.object.arguments.length=0]',
            "Some of our browsers lack the methods of iterators."),
        ],
      },
    },
  ],
});

async function faultsIn(path, text) {
  if (path.endsWith(".js")) {
    const [{ messages }] = await eslint.lintText(text, { filePath: path });
    return messages.map(({ line, message }) => `${line}: ${message}`);
  }
  const faults = [];
  const onFeatureUsage = ({ usage, featureData: { title, missing } }) =>
    missing && faults.push(`${usage.source.start.line}: ${title}: not in ${missing}.`);
  const { root } = await postcss(doiuse({ browsers: BROWSERS, ignore: HARMLESS_CSS, onFeatureUsage })).process(text, { from: path });
  // doiuse knows few of the functions.
  root.walkDecls(({ value, source }) => {
    for (const [, name] of value.matchAll(/([\w-]+)\(/g)) {
      const known = support.css.types[name] ?? support.css.types.color[name];
      if (known && !everywhere(known)) faults.push(`${source.start.line}: Some of our browsers lack ${name}().`);
    }
  });
  return faults;
}

function complain(text) {
  console.error(text);
  process.exitCode = 1;
}

for (const [path, text] of TOO_NEW) {
  if (!(await faultsIn(path, text)).length) complain(`The check lets this through: ${text}`);
}
for (const name of readdirSync(STATIC, { recursive: true }).filter((name) => /\.(js|css)$/.test(name))) {
  const path = join(STATIC, name);
  for (const fault of await faultsIn(path, readFileSync(path, "utf8"))) complain(`${relative("", path)}:${fault}`);
}

// The features of some modules and of all that they import. TypeScript's checker says whose method
// a call is, so a value that it can only type as `any` goes unchecked.

import { basename } from "node:path";
import { buildSync } from "esbuild";
import { Node, Project, SyntaxKind, ts } from "ts-morph";
import { inMarkup } from "./markup.js";
import { isKnown, uses } from "./mdn.js";
import { inSelector } from "./styles.js";

const TAKE_A_SELECTOR = ["querySelector", "querySelectorAll", "closest", "matches", "hit"];
const MAKE_AN_ELEMENT = ["createElement", "h"];
const ESBUILD_CALLS_IT = { safari_ios: "ios" };

const isBuiltIn = (symbol) =>
  symbol?.getDeclarations().some((told) => told.getSourceFile().getBaseName().startsWith("lib."));

/** A type's name and then its ancestors', as MDN has them: ObjectConstructor is Object. */
function lineage(type) {
  if (type.isUnion()) return type.getUnionTypes().flatMap(lineage);
  if (type.isIntersection()) return type.getIntersectionTypes().flatMap(lineage);
  if (type.isTuple()) return ["Array"];
  const apparent = type.getApparentType();
  const name = apparent.getSymbol()?.getName() ?? "";
  const bases = (apparent.getTargetType() ?? apparent).getBaseTypes();
  const own = name.replace(/^Readonly|Constructor$/g, "").replace(/^NodeListOf$/, "NodeList");
  return [own.replace(/^\w+\d+Array$/, "TypedArray"), ...bases.flatMap(lineage)];
}

function memberOf(owner, name) {
  const homes = ["api", "javascript.builtins", "javascript.builtins.Intl"];
  const candidates = lineage(owner.getType().getNonNullableType()).flatMap((type) =>
    homes.map((home) => `${home}.${type}.${name}`),
  );
  return [`api.${owner.getText()}.${name}_static`, ...candidates].find(isKnown);
}

const globalOf = (name) =>
  [`api.Window.${name}`, `api.${name}`, `javascript.builtins.${name}`].find(isKnown);

/** The built-in that this expression or destructured name stands for, if it is one. */
function featureOf(node) {
  if (Node.isPropertyAccessExpression(node)) {
    const owner = node.getExpression();
    const isGlobal = ["window", "self", "globalThis"].includes(owner.getText());
    return isGlobal ? globalOf(node.getName()) : memberOf(owner, node.getName());
  }
  if (Node.isBindingElement(node) && Node.isObjectBindingPattern(node.getParent())) {
    return memberOf(node.getParent(), (node.getPropertyNameNode() ?? node.getNameNode()).getText());
  }
  const isName = Node.isIdentifier(node) && node.getParent().getNameNode?.() !== node;
  return isName && isBuiltIn(node.getSymbol()) ? globalOf(node.getText()) : undefined;
}

/** What a call asks for by its arguments: an option, an event, a selector or an element. */
function inCall(place, call) {
  const callee = call.getExpression();
  const name = callee.getName?.() ?? callee.getText();
  const text = call.getArguments().find(Node.isStringLiteral)?.getLiteralText();
  const keys = call
    .getArguments()
    .filter(Node.isObjectLiteralExpression)
    .flatMap((options) => options.getProperties().map((one) => one.getSymbol()?.getName()));
  if (text && TAKE_A_SELECTOR.includes(name)) return inSelector(place, text);
  if (text && MAKE_AN_ELEMENT.includes(name)) {
    const attributes = Object.fromEntries(keys.map((key) => [key, ""]));
    return inMarkup({ place, tag: text.split(".")[0], attributes });
  }
  if (text && name === "addEventListener") {
    const [target, event] = [callee.getExpression?.(), `${text}_event`];
    return uses(place, [(target ? memberOf(target, event) : globalOf(event)) ?? ""]);
  }
  const called = featureOf(callee) + (Node.isNewExpression(call) ? `.${name}` : "");
  const options = keys.flatMap((key) => [
    `${called}.options_${key}_parameter`,
    `${called}.options_parameter.options_${key}_parameter`,
  ]);
  return uses(place, [called, ...options]);
}

export function inScripts(files) {
  const project = new Project({
    compilerOptions: {
      allowJs: true,
      strict: true,
      target: ts.ScriptTarget.ESNext,
      lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"],
      types: [],
    },
  });
  project.addSourceFilesAtPaths(files);
  project.resolveSourceFileDependencies();
  const found = [];
  for (const file of project.getSourceFiles().filter((one) => !one.isDeclarationFile())) {
    file.forEachDescendant((node) => {
      const { line } = file.compilerNode.getLineAndCharacterOfPosition(node.getStart());
      const place = `${file.getBaseName()}:${line + 1}`;
      found.push(...uses(place, [featureOf(node) ?? ""]));
      if (node.isKind(SyntaxKind.CallExpression) || node.isKind(SyntaxKind.NewExpression)) {
        found.push(...inCall(place, node));
      }
    });
  }
  return found;
}

/** Syntax is too new if esbuild would rewrite it for this browser, or can't. */
export function newerSyntax(files, browser, version) {
  const build = (file, target) =>
    buildSync({
      entryPoints: [file],
      target,
      supported: {
        // MDN has it from Chromium 80. esbuild waits until 91, for a bug in a?.(...b) alone.
        "optional-chain": true,
        // MDN has \p{L} from iOS 11.3 and Chromium 64. esbuild rewrites it for every iOS.
        "regexp-unicode-property-escapes": true,
      },
      bundle: true,
      treeShaking: false,
      format: "esm",
      write: false,
      logLevel: "silent",
    }).outputFiles[0].text.split("\n");
  return files
    .filter((file) => file.endsWith(".js"))
    .flatMap((file) => {
      const written = build(file, "esnext");
      let place;
      try {
        const rewritten = new Set(build(file, (ESBUILD_CALLS_IT[browser] ?? browser) + version));
        place = written.find((line) => !rewritten.has(line))?.trim();
      } catch (refusal) {
        place = refusal.errors[0].text;
      }
      return place ? [{ feature: `syntax in ${basename(file)}`, place }] : [];
    });
}

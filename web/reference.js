// Writes `docs/reference.md` from the package's exports and their doc comments. `npm run reference` calls it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { compile } from "./compile.js";

export const PAGE = join(import.meta.dirname, "../docs/reference.md");
/** Each module, with how it is imported. */
const MODULES = { index: "`carom` and `carom/rigid`", tiled: "`carom/tiled`", element: "`carom/element`" };
/** The heading of each kind of export, in the order that they are listed. */
const KINDS = { Classes: ts.isClassDeclaration, Functions: ts.isFunctionDeclaration, Interfaces: ts.isInterfaceDeclaration, Types: ts.isTypeAliasDeclaration, Values: () => true };

const program = compile(...Object.keys(MODULES));
const checker = program.getTypeChecker();

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const code = (text) => `\`${oneLine(text)}\``;
const has = (node, modifiers) => (ts.getCombinedModifierFlags(node) & modifiers) !== 0;
const note = (node) => oneLine(ts.getTextOfJSDocComment(ts.getJSDocCommentsAndTags(node).findLast(ts.isJSDoc)?.comment) ?? "");
const generics = ({ typeParameters }) => (typeParameters ? `<${typeParameters.map((it) => it.getText()).join(", ")}>` : "");
const spelt = (type, node) => checker.typeToString(type, node, ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias);

function isPublic(node) {
  const isInternal = ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal");
  return !isInternal && !(node.name && ts.isPrivateIdentifier(node.name)) && !has(node, ts.ModifierFlags.NonPublicAccessibilityModifier);
}

/** As it is written, unless it is inferred or is taken from a list that the reader can't see. */
function typeOf(node) {
  if (node.type && !node.type.getText().includes("typeof")) return node.type.getText();
  const type = node.type ? checker.getTypeFromTypeNode(node.type) : checker.getTypeAtLocation(node);
  return node.type ? spelt(type, node) : checker.typeToString(type, node, ts.TypeFormatFlags.NoTruncation);
}

function signature(name, node) {
  const parameter = (it) => {
    const [rest, mark] = [it.dotDotDotToken ? "..." : "", it.questionToken || it.initializer ? "?" : ""];
    return `${rest}${ts.isIdentifier(it.name) ? it.name.text : "options"}${mark}: ${typeOf(it)}`;
  };
  return `${name}${generics(node)}(${node.parameters.map(parameter).join(", ")})${node.type ? `: ${typeOf(node)}` : ""}`;
}

/** The body that follows overloads isn't one of them. */
const isListed = (node) => isPublic(node) && !(ts.isFunctionLike(node) && checker.isImplementationOfOverload(node));

/** A member's cell. A getter stands for its setter too. */
function member(node, owner) {
  if (ts.isConstructorDeclaration(node)) return code(signature(`new ${owner}`, node));
  const name = `${has(node, ts.ModifierFlags.Static) ? "static " : ""}${node.name.getText()}${node.questionToken ? "?" : ""}`;
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) return code(signature(name, node));
  const setter = checker.getSymbolAtLocation(node.name)?.declarations.find(ts.isSetAccessor);
  const [type, taken] = [typeOf(node), setter && typeOf(setter.parameters[0])];
  const isFixed = ts.isGetAccessor(node) ? !setter : has(node, ts.ModifierFlags.Readonly);
  return `${code(`${name}: ${type}`)}${isFixed ? ", read only" : ""}${taken && taken !== type ? `, set as ${code(taken)}` : ""}`;
}

function table(members, owner) {
  const withFields = (node) => (ts.isConstructorDeclaration(node) ? [node, ...node.parameters.filter((it) => ts.isParameterPropertyDeclaration(it, node))] : [node]);
  const listed = members.flatMap(withFields).filter((node) => isListed(node) && !ts.isSetAccessor(node) && !ts.isClassStaticBlockDeclaration(node));
  const ordered = [...listed.filter(ts.isConstructorDeclaration), ...listed.filter((node) => !ts.isConstructorDeclaration(node))];
  const rows = ordered.map((node) => [member(node, owner), note(node)]);
  if (rows.every(([, meaning]) => !meaning)) return rows.map(([cell]) => `- ${cell}`).join("\n");
  return [["Member", "Meaning"], ["---", "---"], ...rows].map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

/** The paragraphs for one declaration of an export. */
function paragraphs(name, node) {
  if (ts.isFunctionDeclaration(node)) return [code(signature(name, node)), note(node)];
  if (node.members) {
    const heritage = node.heritageClauses?.map((it) => it.getText()).join(" ") ?? "";
    // A base that is only a variable, as an element's is, goes by its type.
    const shown = ts.isClassDeclaration(node) && heritage ? `extends ${checker.getBaseTypes(checker.getTypeAtLocation(node)).map((it) => checker.typeToString(it))}` : heritage;
    return [(shown || generics(node)) && code(`${name}${generics(node)} ${shown}`), note(node), table(node.members, name)];
  }
  const last = node.type && ts.isIntersectionTypeNode(node.type) ? node.type.types.at(-1) : node;
  if (!ts.isTypeLiteralNode(last)) return [code(`${name}${generics(node)}${ts.isTypeAliasDeclaration(node) ? " =" : ":"} ${typeOf(node)}`), note(node)];
  return [code(`${name} = ${node.type.getText().replace(last.getText(), "{ … }")}`), note(node), table(last.members, name)];
}

/** A module's exports in alphabetical order, each with its kind and its declarations. */
function exportsOf(module) {
  const source = program.getSourceFile(join(import.meta.dirname, `src/${module}.ts`));
  return checker.getExportsOfModule(checker.getSymbolAtLocation(source)).map((symbol) => {
    const nodes = (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).declarations.filter(isListed);
    return { name: symbol.name, nodes, kind: Object.keys(KINDS).find((kind) => nodes.some(KINDS[kind])) };
  }).filter(({ kind }) => kind).sort((a, b) => a.name.localeCompare(b.name, "en"));
}

function chapter([module, title]) {
  const groups = Object.keys(KINDS).map((kind) => [kind, exportsOf(module).filter((it) => it.kind === kind)]).filter(([, group]) => group.length > 0);
  const index = groups.map(([kind, group]) => `- ${kind}: ${group.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(", ")}`);
  const entries = groups.flatMap(([, group]) => group).flatMap(({ name, nodes }) => [`### ${name}`, ...nodes.flatMap((node) => paragraphs(name, node))]);
  return [`## ${title}`, index.join("\n"), ...entries];
}

export function reference() {
  const opening = "All that the npm package exports. [Carom in JavaScript](javascript.md) shows how it is used. `npm run reference`\nwrites this page from the doc comments in `web/src`, so change those.";
  return `${["# JavaScript reference", opening, ...Object.entries(MODULES).flatMap(chapter)].filter(Boolean).join("\n\n")}\n`;
}

if (process.argv[1] === import.meta.filename) writeFileSync(PAGE, reference());

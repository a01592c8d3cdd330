// Completes and explains a scene's keys, from the JSON Schema that `carom schema` prints.
import { autocompletion, type Completion, type CompletionContext, type CompletionResult, insertCompletionText, startCompletion } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import { make } from "../dom.js";
import { withCode } from "./page.js";
import { pathOf, tokenBefore, tokens } from "./toml.js";

export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  anyOf?: Schema[];
  $ref?: string;
  definitions?: Record<string, Schema>;
}

const explanation = (text: string): HTMLElement => make("div", "explanation", {}, ...withCode(text));

class Keys {
  constructor(readonly root: Schema) {}

  /** The keys of the table at a path, with their schemas. */
  within(path: string[]): Map<string, Schema> {
    const entries = this.at(path).flatMap((schema) => this.forms(schema)).flatMap(({ properties = {} }) => Object.entries(properties));
    return new Map(entries.reverse());
  }

  at(path: string[]): Schema[] {
    return path.length > 0 ? [this.within(path.slice(0, -1)).get(path.at(-1)!) ?? []].flat() : [this.root];
  }

  /** Each way that a value, or an item of it, may be written. */
  forms(schema: Schema): Schema[] {
    const defined = this.root.definitions?.[schema.$ref?.split("/").at(-1) ?? ""];
    return [schema, ...[defined, schema.items, ...(schema.anyOf ?? [])].flatMap((inner) => (inner ? this.forms(inner) : []))];
  }

  /** The brackets of a key's header, if it is a table or a list of them. */
  brackets(schema: Schema): number {
    const isTable = (form?: Schema): boolean => !!form && this.forms(form).some(({ type }) => type === "object");
    return [schema, ...(schema.anyOf ?? [])].some(({ items }) => isTable(items)) ? 2 : Number(isTable(schema));
  }
}

function complete(keys: Keys, { state: { doc }, pos, explicit }: CompletionContext): CompletionResult | null {
  const { from, text, style, state } = tokenBefore(doc, pos);
  const isWord = style !== null && style !== "punctuation" && !/^[[\].]$/.test(text);
  const [start, line, path] = [isWord ? from : pos, doc.lineAt(pos), pathOf(state)];
  const after = doc.sliceString(pos, line.to);
  if (style === "comment" || !(isWord || explicit || text === "[" || text === "." || state.expects === "value")) return null;

  if (state.expects === "value") {
    const forms = keys.at(path).flatMap((schema) => keys.forms(schema));
    const words = new Set(forms.flatMap((form) => form.enum ?? []));
    if (style === "string") return /^["']\w*$/.test(text) ? { from: from + 1, options: [...words].map((label) => ({ label })), validFor: /^\w*$/ } : null;
    if (!isWord && !/[=[,]\s*$/.test(doc.sliceString(line.from, pos))) return null;
    const flags = forms.some(({ type }) => type === "boolean") ? ["true", "false"] : [];
    return { from: start, options: [...[...words].map((word) => ({ label: word, displayLabel: `"${word}"`, apply: `"${word}"` })), ...flags.map((label) => ({ label }))], validFor: /^[a-z_]*$/ };
  }

  const table = isWord ? path.slice(0, -1) : path;
  const option = ([label, schema]: [string, Schema]): Completion[] => {
    const [info, brackets] = [(): HTMLElement | null => (schema.description ? explanation(schema.description) : null), keys.brackets(schema)];
    const header = `${"[".repeat(brackets)}${[...table, label].join(".")}${"]".repeat(brackets)}`;
    const apply: Completion["apply"] = (view, _, from, to) => {
      if (state.expects === "header") return view.dispatch(insertCompletionText(view.state, header, line.from, view.state.doc.lineAt(to).to));
      view.dispatch(insertCompletionText(view.state, /^\s*=/.test(after) ? label : `${label} = `, from, to));
      startCompletion(view);
    };
    return state.expects !== "header" ? [{ label, info, apply }] : brackets > 0 ? [{ label, displayLabel: header, info, apply }] : [];
  };
  return { from: start, options: [...keys.within(table)].flatMap(option), validFor: /^\w*$/ };
}

export function help(schema: Schema): Extension {
  const keys = new Keys(schema);
  const hover = hoverTooltip(({ state: { doc } }, place): Tooltip | null => {
    for (const { from, to, style, state } of tokens(doc, doc.lineAt(place).to)) {
      if (from > place || to <= place || (style !== "propertyName" && style !== "heading")) continue;
      const description = keys.at(pathOf(state))[0]?.description;
      if (description) return { pos: from, end: to, create: () => ({ dom: explanation(description) }) };
    }
    return null;
  });
  return [autocompletion({ override: [(context) => complete(keys, context)], icons: false }), hover];
}

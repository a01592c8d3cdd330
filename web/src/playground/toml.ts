// Reads TOML as it is being typed, a token at a time, and knows which key each token belongs to.
import { StreamLanguage, type StreamParser, StringStream } from "@codemirror/language";
import type { Text } from "@codemirror/state";

/** Where a reader is. */
export interface State {
  /** The latest header's path. */
  table: string[];
  /** The lists and inline tables that are open, each with the key that it is the value of. */
  open: { bracket: string; key: string[] }[];
  /** The parts of the key, or the header, that is being read or given its value. */
  key: string[];
  expects: "key" | "header" | "value";
  /** The quotes that will end a string of several lines. */
  quotes?: string;
}

export interface Token {
  from: number;
  to: number;
  text: string;
  style: string | null;
  /** The reader after it. */
  state: State;
}

/** The path of the key that a reader is at. Lists add nothing to it. */
export const pathOf = ({ table, open, key, expects }: State): string[] => (expects === "header" ? key : [...table, ...open.flatMap((it) => it.key), ...key]);

function restOfString(stream: StringStream, state: State, quotes: string): void {
  state.quotes = quotes.length > 1 ? quotes : undefined;
  while (!stream.eol()) {
    if (stream.match(quotes)) return void (state.quotes = undefined);
    if (stream.next() === "\\" && quotes[0] === '"') stream.next();
  }
}

function punctuate(mark: string, state: State, startsLine: boolean): string {
  const isHeader = state.expects === "header" || (mark === "[" && startsLine && state.open.length === 0);
  if (isHeader) {
    Object.assign(state, { expects: "header" }, mark === "]" && { table: state.key });
    return "heading";
  }
  if (mark === "=") state.expects = "value";
  if ("[{".includes(mark)) state.open = [...state.open, { bracket: mark, key: state.key }];
  if ("[{,".includes(mark)) Object.assign(state, { key: [], expects: state.open.at(-1)?.bracket === "{" ? "key" : "value" });
  if ("]}".includes(mark)) Object.assign(state, { key: state.open.at(-1)?.key ?? [], open: state.open.slice(0, -1), expects: "value" });
  return "punctuation";
}

const parser = {
  name: "toml",
  startState: (): State => ({ table: [], open: [], key: [], expects: "key" }),
  // Its arrays are replaced and never changed, so copies may share them.
  copyState: (state): State => ({ ...state }),
  token(stream, state): string | null {
    if (state.quotes) {
      restOfString(stream, state, state.quotes);
      return "string";
    }
    const startsLine = stream.pos <= stream.string.search(/\S|$/);
    // A header ends whatever a mistake above it has left open.
    if (startsLine && stream.match(/^\s*\[\[?[a-z]/, false)) state.open = [];
    if (startsLine && state.open.length === 0) Object.assign(state, { key: [], expects: "key" });
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    const isKey = state.expects !== "value";
    if (stream.match(isKey ? /^[[\]{}=,.]/ : /^[[\]{}=,]/)) return punctuate(stream.current(), state, startsLine);
    const isQuoted = stream.match(/^("""|'''|"|')/);
    if (isQuoted) restOfString(stream, state, stream.current());
    else if (!stream.match(isKey ? /^[\w-]+/ : /^[\w+.:-]+/)) stream.next();
    if (!isKey) return isQuoted ? "string" : /^(true|false)$/.test(stream.current()) ? "bool" : "number";
    state.key = [...state.key, stream.current().replace(/^["']|["']$/g, "")];
    return state.expects === "header" ? "heading" : "propertyName";
  },
  blankLine(state): void {
    if (state.open.length === 0 && !state.quotes) Object.assign(state, { key: [], expects: "key" });
  },
  indent: ({ open }, after, { unit }): number => (open.length - Number(/^[\]}]/.test(after))) * unit,
  languageData: { commentTokens: { line: "#" }, closeBrackets: { brackets: ["[", "{", "(", '"', "'"] } },
} satisfies StreamParser<State>;

export const toml = StreamLanguage.define(parser);

/** The tokens of a document's first characters, or of all of it. An empty line is one, of no length. */
export function* tokens(document: Text, end = document.length): Generator<Token> {
  const state = parser.startState();
  let start = 0;
  for (const line of document.slice(0, end).iterLines()) {
    if (!line) {
      parser.blankLine(state);
      yield { from: start, to: start, text: "", style: null, state: { ...state } };
    }
    for (const stream = new StringStream(line, 4, 2); !stream.eol(); stream.start = stream.pos) {
      const style = parser.token(stream, state);
      yield { from: start + stream.start, to: start + stream.pos, text: stream.current(), style, state: { ...state } };
    }
    start += line.length + 1;
  }
}

/** The last token that starts before a place, cut off there. */
export function tokenBefore(document: Text, place: number): Token {
  let last: Token | undefined;
  for (last of tokens(document, place));
  return last!;
}

/** The first value that a key has, such as `view.scale`, with no quotes. */
export function valueOf(document: Text, path: string): string | undefined {
  for (const { style, state, text } of tokens(document)) {
    if ((style === "string" || style === "number") && pathOf(state).join(".") === path) return text.replace(/^["']+|["']+$/g, "");
    // The top level's own keys come before every header.
    if (style === "heading" && !path.includes(".")) return;
  }
}

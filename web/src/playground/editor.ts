import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Text, Transaction } from "@codemirror/state";
import { drawSelection, dropCursor, EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { help, type Schema } from "./help.js";
import { LONGEST_SCENE, tooLong } from "./link.js";
import { toml } from "./toml.js";
import type { Mistake } from "./worker.js";

/** Marks a change that nobody typed. */
const opened = Annotation.define<boolean>();

/** `playground.css` has their colours. */
const STYLES = HighlightStyle.define((["heading", "propertyName", "string", "number", "bool", "comment", "punctuation"] as const).map((name) => ({ tag: tags[name], class: `token-${name}` })));

export interface Writer {
  /** With `isRewrite`, most of the text went at a stroke. */
  onEdit(isRewrite: boolean): void;
  onRefusal(error: Error): void;
}

/** The scene's text, in CodeMirror. */
export class Editor {
  readonly view: EditorView;

  constructor(parent: HTMLElement, schema: Schema, writer: Writer) {
    const limit = EditorState.changeFilter.of(({ newDoc }) => {
      if (newDoc.length > LONGEST_SCENE) queueMicrotask(() => writer.onRefusal(tooLong("That scene", LONGEST_SCENE)));
      return newDoc.length <= LONGEST_SCENE;
    });
    const listener = EditorView.updateListener.of(({ docChanged, transactions, changes, startState }) => {
      if (!docChanged || transactions.some((transaction) => transaction.annotation(opened))) return;
      let removed = 0;
      changes.iterChangedRanges((from, to) => (removed += to - from));
      writer.onEdit(removed > Math.max(startState.doc.length / 2, 20));
    });
    this.view = new EditorView({
      parent,
      extensions: [
        toml, syntaxHighlighting(STYLES), help(schema), limit, listener, history(),
        lineNumbers(), highlightActiveLine(), drawSelection(), dropCursor(), bracketMatching(), closeBrackets(), EditorView.lineWrapping,
        // Tab is left to move the focus, unless it has a completion to take.
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        // Nothing covers the picture.
        tooltips({ tooltipSpace: ({ dom }) => dom.getBoundingClientRect() }),
        EditorView.theme({}, { dark: true }),
        EditorView.contentAttributes.of({ "aria-label": "The scene's text" }),
        // The page takes files, and CodeMirror would paste in their text.
        EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
      ],
    });
    // A keyboard or a message takes room from it, and mustn't hide the caret.
    new ResizeObserver(() => this.view.hasFocus && this.view.dispatch({ scrollIntoView: true })).observe(parent);
  }

  get document(): Text {
    return this.view.state.doc;
  }

  /** Replaces the text. That can be undone, if there was any. */
  open(insert: string): void {
    const { view, document } = this;
    const annotations = [opened.of(true), document.length > 0 ? isolateHistory.of("full") : Transaction.addToHistory.of(false)];
    view.dispatch({ changes: { from: 0, to: document.length, insert }, selection: { anchor: 0 }, annotations, scrollIntoView: true });
    this.mark();
  }

  /** Underlines a mistake, or nothing. It gives what goes to its place, if it has one. */
  mark(mistake?: Mistake): (() => void) | undefined {
    const { view, document } = this;
    const number = Number(/^line (\d+)/.exec(mistake?.message ?? "")?.[1]);
    const line = number <= document.lines ? document.line(number) : undefined;
    const [from, to] = mistake?.span ?? (line ? [line.from, line.to] : []);
    const isPlaced = mistake && from !== undefined && to !== undefined;
    view.dispatch(setDiagnostics(view.state, isPlaced ? [{ from, to, severity: "error", message: mistake.message.replace(/^line \d+: /, "") }] : []));
    if (!isPlaced) return;
    return () => {
      const [anchor, head] = [from, to].map((place) => Math.min(place, view.state.doc.length));
      view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    };
  }
}

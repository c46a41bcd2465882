// The editor: CodeMirror, which `hwlib build` bundles with this file. practice.scss colours it.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const gaps = new MatchDecorator({
  regexp: /(?<=[ (])\.\.\.(?=[:)]?\s*(#|$))/g,
  decoration: Decoration.mark({ class: "practice-gap" }),
});
const markGaps = ViewPlugin.define(
  (view) => ({
    marks: gaps.createDeco(view),
    update(change) {
      this.marks = gaps.updateDeco(change, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

// Put an editor in the place of a textarea, with its text, selection and focus.
export function replaceTextarea(textarea, onEdit) {
  const extensions = [
    // Tab is left to move the focus. Ctrl-Enter is left to the panel, which runs the code.
    keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap]),
    history(),
    lineNumbers(),
    python(),
    indentUnit.of("    "),
    bracketMatching(),
    syntaxHighlighting(classHighlighter),
    markGaps,
    EditorView.lineWrapping,
    EditorView.editorAttributes.of({ class: "practice-code" }),
    EditorView.contentAttributes.of({ "aria-label": textarea.ariaLabel, tabindex: "0" }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit()),
  ];
  const selection = { anchor: textarea.selectionStart, head: textarea.selectionEnd };
  const view = new EditorView({ doc: textarea.value, selection, extensions });
  const { scrollTop } = textarea;
  const hadFocus = document.activeElement === textarea;
  textarea.replaceWith(view.dom);
  view.scrollDOM.scrollTop = scrollTop;
  if (hadFocus) view.focus();

  return {
    read: () => view.state.doc.toString(),
    // Another text, with a history of its own.
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    // A change that can be undone.
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    goTo(number) {
      const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
      const gap = line.text.indexOf("...");
      const selection = gap < 0 ? { anchor: line.to } : { anchor: line.from + gap, head: line.from + gap + 3 };
      view.dispatch({ selection, effects: EditorView.scrollIntoView(line.from, { y: "center" }) });
      view.focus();
    },
  };
}

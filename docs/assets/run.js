// The Run button: turns a block into an editor, and shows what its code prints.
import { run } from "./run-python.js";

const blocks = [...document.querySelectorAll("code[data-copy]")];
let current; // the AbortController of the latest run: Python does one thing at a time

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

function openEditor(button) {
  const bar = button.parentElement;
  const original = bar.previousElementSibling;
  const position = blocks.findIndex((block) => original.contains(block));
  const page = blocks.slice(0, position + 1).map((block) => block.textContent);
  const editor = element("textarea", {
    className: "run-editor",
    value: button.dataset.run,
    ariaLabel: "Python code",
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
  });
  editor.setAttribute("autocorrect", "off");
  const reset = element("button", { type: "button", textContent: "Reset" });
  const status = element("span", { role: "status" });
  const progress = element("progress", { ariaLabel: "Download", hidden: true });
  const output = element("samp", { className: "run-output", role: "log", ariaLabel: "Output" });
  output.tabIndex = 0; // it may scroll
  let running;

  function report(text, fraction) {
    if (status.textContent !== text) status.textContent = text;
    progress.hidden = fraction === undefined;
    progress.value = fraction ?? 0;
  }

  async function start() {
    current?.abort();
    current = running = new AbortController();
    const { signal } = running;
    const source = editor.value;
    button.textContent = "Stop";
    output.replaceChildren();
    try {
      const isEdited = source !== button.dataset.run;
      await run({ page, source, isEdited, signal, report, print: (text) => output.append(text) });
      report(`${output.textContent ? "Done" : "Done, with no output"}. You can edit the code.`);
    } catch (error) {
      report(signal.aborted ? "Stopped." : `${error.message} Press Run to try again.`);
    }
    output.scrollTop = output.scrollHeight; // an error's message comes last
    if (reset.isConnected) button.textContent = "Run";
    running = undefined;
  }

  editor.oninput = () => (editor.rows = editor.value.split("\n").length);
  editor.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !running) start();
  };
  button.onclick = () => (running ? running.abort() : start());
  reset.onclick = () => {
    running?.abort();
    for (const added of [editor, reset, status, progress, output]) added.remove();
    original.hidden = false;
    button.textContent = "Run";
    button.onclick = () => openEditor(button);
    button.focus();
  };

  editor.oninput();
  original.hidden = true;
  original.before(editor);
  bar.append(reset, status, progress);
  bar.after(output);
  start();
}

for (const button of document.querySelectorAll("[data-run]")) {
  button.onclick = () => openEditor(button);
}

// Copy and Share, for the text that stands beside them.

import { toast } from "./toast.js";

document.body.classList.toggle("cannot-share", !navigator.share);

const textBeside = (button) => button.parentElement.firstElementChild;
const wordsOf = (text) => [...text.children].map((line) => line.textContent).join("\n");

/** A page on plain http has no `navigator.clipboard`, but may copy what is selected. */
export async function copy(button) {
  const text = textBeside(button);
  try {
    await navigator.clipboard.writeText(wordsOf(text));
  } catch {
    getSelection().selectAllChildren(text);
    if (!document.execCommand("copy")) return toast("It is selected. Copy it from the menu.");
  }
  toast("Copied");
}

export function share(button) {
  const text = wordsOf(textBeside(button));
  const isLink = /^https?:\S+$/.test(text);
  navigator.share(isLink ? { url: text } : { text }).catch(({ name }) => {
    if (name !== "AbortError") copy(button);
  });
}
